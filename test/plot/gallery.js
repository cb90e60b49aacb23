import * as dx from 'dxlearn';
import * as plot from 'dxlearn/plot';

/** Every kind of figure, for a data set of at least six positive numeric columns. */
export async function gallery(data) {
  const [first, second] = data.table.names;
  const [x, y] = [first, second].map((name) => data.table.numbers(name));
  const study = await dx.runStudy(data, { repeats: 2 });
  const network = await dx.fit(dx.mlp({ hidden: 5, decay: 1, starts: 3 }), data);
  const ranking = dx.rankDistributions(x);
  const figures = {
    densityPlot: plot.densityPlot(x, { label: first }),
    densityPanel: plot.densityPanel(data.table, { columns: data.table.names.slice(0, 6) }),
    contourPlot: plot.contourPlot(x, y, { xLabel: first, yLabel: second }),
    qqPlot: plot.qqPlot(ranking.fits[0], { label: first }),
    fittedCurvePlot: plot.fittedCurvePlot(ranking, { label: first }),
    rocPlot: plot.rocPlot(study, { title: first }),
    precisionRecallPlot: plot.precisionRecallPlot({ [first]: study.validation }),
    calibrationPlot: plot.calibrationPlot(study),
    decisionCurvePlot: plot.decisionCurvePlot(study),
    confusionPlot: plot.confusionPlot(study),
    networkPlot: plot.networkPlot(network),
    lossPlot: plot.lossPlot(network),
    pdmPlot: plot.pdmPlot(await dx.fit(dx.pdmSelector({ model: dx.lda() }), data)),
    gaPlot: plot.gaPlot(await dx.fit(dx.gaSelector({ model: dx.lda(), population: 6, generations: 8 }), data)),
    selectionPlot: plot.selectionPlot(
      await dx.crossValidate(dx.pipeline(dx.randomFilter({ count: 4 }), dx.lda()), data),
    ),
    importancePlot: plot.importancePlot(await dx.permutationImportance(dx.lda(), data)),
    comparisonPlot: plot.comparisonPlot({ [first]: study.validation, [second]: study.baseline }),
    hydrophilicityPlot: plot.hydrophilicityPlot({
      [first]: 'EVQLVESGGGLVQPGGSLRLSCAASGFTFSDYWMHWVRQAPGKG',
      [second]: 'DIQMTQSPSSLSASVGDRVTITCRASQDVNTAVAWYQQKP',
    }),
  };
  return { study, figures };
}
