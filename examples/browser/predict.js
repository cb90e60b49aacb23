import { mountCalculator } from 'dxlearn/calculator';
import { loadModel } from 'dxlearn/predict';
import { onFileChosen } from './element.js';

const place = document.getElementById('patient');

onFileChosen(document.getElementById('file'), async (file) => {
  try {
    mountCalculator(place, loadModel(await file.text()));
  } catch (error) {
    place.textContent = error.message;
  }
});
