// TensorFlow.js on its WebAssembly back end, on one thread. It has no quasi-Newton trainer, so it takes Adam's steps.
import * as tf from '@tensorflow/tfjs';
import { setThreadsCount } from '@tensorflow/tfjs-backend-wasm';

tf.env().set('PROD', true);
setThreadsCount(1);
await tf.setBackend('wasm');

/** Trains one network on our objective by full-batch steps, and returns the objective that it reached. */
export function trainWithTensorflow(rows, outcome, { hidden, decay, epochs, seed }) {
  const start = (shape, offset) => tf.variable(tf.randomUniform(shape, -0.5, 0.5, 'float32', 4 * seed + offset));
  const [x, y] = [tf.tensor2d(rows), tf.tensor2d(outcome, [outcome.length, 1])];
  const [w1, b1, w2, b2] = [[rows[0].length, hidden], [hidden], [hidden, 1], [1]].map(start);
  const objective = () => {
    const logOdds = x.matMul(w1).add(b1).tanh().matMul(w2).add(b2);
    const loss = logOdds.relu().sub(logOdds.mul(y)).add(logOdds.abs().neg().exp().add(1).log()).sum();
    return loss.add(
      w1
        .square()
        .sum()
        .add(w2.square().sum())
        .mul(decay / 2),
    );
  };
  const optimizer = tf.train.adam(0.05);
  for (let epoch = 0; epoch < epochs; epoch++) optimizer.minimize(objective, false, [w1, b1, w2, b2]);
  const reached = tf.tidy(() => objective().dataSync()[0]);
  tf.dispose([x, y, w1, b1, w2, b2]);
  optimizer.dispose();
  return reached;
}
