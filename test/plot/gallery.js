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
    explanationPlot: plot.explanationPlot(dx.explain(network, data.table.toRows()[0])),
    effectPlot: plot.effectPlot(study.markers[0].effects),
    networkPlot: plot.networkPlot(network),
    lossPlot: plot.lossPlot(network),
    pdmPlot: plot.pdmPlot(await dx.fit(dx.pdmSelector({ model: dx.lda() }), data)),
    gaPlot: plot.gaPlot(await dx.fit(dx.gaSelector({ model: dx.lda(), population: 6, generations: 8 }), data)),
    selectionPlot: plot.selectionPlot(
      await dx.crossValidate(dx.pipeline(dx.randomFilter({ count: 4 }), dx.lda()), data),
    ),
    importancePlot: plot.importancePlot(await dx.permutationImportance(dx.lda(), data)),
    oddsRatioPlot: plot.oddsRatioPlot(await dx.fit(dx.logisticRegression({ decay: 1 }), data)),
    subgroupPlot: plot.subgroupPlot(dx.subgroupMetrics(study.validation, data.table, [first, second])),
    panelPlot: plot.panelPlot(await dx.fit(dx.panelSelector({ model: dx.lda() }), data)),
    comparisonPlot: plot.comparisonPlot({ [first]: study.validation, [second]: study.baseline }),
    sweepPlot: plot.sweepPlot({ [first]: { 1: study.validation, 2.5: study.baseline } }, { label: second }),
    recipePlot: plot.recipePlot(dx.pipeline(dx.interactions({ pairs: [[first, second]] }), study.recipe)),
    hydrophilicityPlot: plot.hydrophilicityPlot({
      [first]: 'EVQLVESGGGLVQPGGSLRLSCAASGFTFSDYWMHWVRQAPGKG',
      [second]: 'DIQMTQSPSSLSASVGDRVTITCRASQDVNTAVAWYQQKP',
    }),
  };
  return { study, figures };
}

/** The other forms of those figures: on three classes and on eight, by class, and from plain results. */
export async function variantGallery(data) {
  const [first, second] = data.table.names;
  const x = data.table.numbers(first);
  const sorted = x.toSorted();
  const gradeBy = (classes) =>
    Array.from(x, (value) => classes[Math.floor((classes.length * sorted.indexOf(value)) / x.length)]);
  const graded = (classes) => dx.dataset(data.table, { outcome: gradeBy(classes), classes });
  const grades = ['<b>none</b>', 'mild', 'severe'];
  const network = dx.mlp({ hidden: 3, decay: 1 });
  const validation = await dx.crossValidate(network, graded(grades), { repeats: 3 });
  const many = await dx.crossValidate(network, graded([...'ABCDEFGH'].map((letter) => `carcinoma type ${letter}`)));
  const skewed = x.map((value) => Math.floor(20 * value ** 3));
  return {
    roc: plot.rocPlot(validation, { title: 'A title that is much too long to stand on a single line of a phone' }),
    oneClass: plot.rocPlot({ first: validation, second: validation }, { label: 'mild' }),
    plainRoc: plot.rocPlot(dx.rocCurve(data.outcome, x)),
    calibration: plot.calibrationPlot(validation),
    binned: plot.calibrationPlot(validation, { smooth: false, label: 'mild' }),
    precision: plot.precisionRecallPlot(validation),
    decision: plot.decisionCurvePlot(validation),
    confusion: plot.confusionPlot(validation),
    manyClasses: plot.confusionPlot(many),
    comparison: plot.comparisonPlot({ first: validation, second: many }, { metric: 'balancedAccuracy' }),
    network: plot.networkPlot(await dx.fit(network, graded(grades))),
    densities: plot.densityPlot(x, { by: gradeBy(grades), label: first }),
    shared: plot.densityPlot(dx.classDensities(skewed, data.outcome), { label: second }),
    panel: plot.densityPanel(data.table, { columns: [first, second], by: data.outcome }),
  };
}
