const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Fills a form with a field for each of a model's inputs, and scores what is typed there. */
export function showPatientForm(form, model) {
  const fields = model.inputs.map(() => element('input'));
  const labels = model.inputs.map((name) => element('label', { textContent: name }));
  for (const [i, label] of labels.entries()) label.append(fields[i]);
  const answer = element('output');
  form.replaceChildren(...labels, element('button', { textContent: 'Score' }), answer);
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      const { probability, label, warnings } = model.predictOne(
        Object.fromEntries(model.inputs.map((name, i) => [name, fields[i].value])),
      );
      const verdict = `${label}: the probability of ${model.labels.positive} is ${probability.toFixed(3)}`;
      answer.textContent = [verdict, ...warnings.map(({ message }) => message)].join('\n');
    } catch (error) {
      answer.textContent = error.message;
    }
  };
}
