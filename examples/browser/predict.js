import { loadModel } from 'dxlearn/predict';
import { showPatientForm } from './patient-form.js';

const form = document.getElementById('patient');

document.getElementById('file').onchange = async ({ target }) => {
  try {
    showPatientForm(form, loadModel(await target.files[0].text()));
  } catch (error) {
    form.textContent = error.message;
  }
};
