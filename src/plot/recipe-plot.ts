import { escapeMarkup } from '../core/display.js';
import { checkOption } from '../core/options.js';
import { aStep, recipesAmong, type Step } from '../recipe/step.js';
import { checkFigureOptions, type Figure, type FigureOptions, frameFigure, type Part } from './figure.js';
import { BLUE, charactersIn, GUIDE, NARROW, wrapText } from './style.js';

const PADDING = 8;
const LINE_HEIGHT = 16;
const ARROW_LENGTH = 20;
const STEP_LOOK = `fill="#e8f2f9" stroke="${BLUE}"`;
const WRAPPER_LOOK = `fill="none" stroke="${GUIDE.stroke}" stroke-dasharray="${GUIDE.strokeDasharray}"`;

const placed = ({ markup }: Part, x: number, y: number): string => `<g transform="translate(${x},${y})">${markup}</g>`;

function column(parts: readonly Part[], between: Part): Part {
  const joined = parts.flatMap((part, i) => (i > 0 ? [between, part] : [part]));
  let markup = '';
  let height = 0;
  for (const part of joined) {
    markup += placed(part, 0, height);
    height += part.height;
  }
  return { markup, width: between.width, height };
}

function arrow(width: number): Part {
  const markup = `<path d="M${width / 2},0v${ARROW_LENGTH}m-4,-6l4,6l4,-6" fill="none" stroke="currentColor"/>`;
  return { markup, width, height: ARROW_LENGTH };
}

function box(phrase: string, width: number, look: string, content?: Part): Part {
  const lines = wrapText(phrase.charAt(0).toUpperCase() + phrase.slice(1), charactersIn(width - 2 * PADDING));
  const top = LINE_HEIGHT * lines.length + 1.5 * PADDING;
  const height = top + (content ? content.height + PADDING : 0);
  const markup = [
    `<rect width="${width}" height="${height}" rx="4" ${look}/>`,
    ...lines.map(
      (line, i) =>
        `<text x="${width / 2}" y="${LINE_HEIGHT * (i + 1) + 2}" text-anchor="middle" fill="currentColor">${escapeMarkup(line)}</text>`,
    ),
    content ? placed(content, PADDING, top) : '',
  ].join('');
  return { markup, width, height };
}

function blocksOf({ kind, options, definition }: Step, width: number): Part {
  const inner = (room: number): Part[] => recipesAmong(options).map((step) => blocksOf(step, room));
  if (definition.applier.sequential) return column(inner(width), arrow(width));
  const { wraps, description = kind } = definition;
  const phrase = typeof description === 'string' ? description : description(options);
  if (!wraps) return box(phrase, width, STEP_LOOK);
  // Candidates that differ only in their settings look the same, so one block stands for them.
  const distinct = new Map(inner(width - 2 * PADDING).map((part) => [part.markup, part]));
  return box(phrase, width, WRAPPER_LOOK, column([...distinct.values()], { markup: '', width, height: PADDING }));
}

/** A block diagram of a recipe: the steps that training rows pass through, and then each new row. Its height is its own. */
export function recipePlot(recipe: Step, options: FigureOptions = {}): Figure {
  checkOption('recipePlot', 'recipe', recipe, aStep());
  const { title, width = NARROW } = checkFigureOptions('recipePlot', options, {});
  const room = width - 2 * PADDING;
  const end = (phrase: string): Part => box(phrase, room, 'fill="none" stroke="currentColor"');
  const blocks = column(
    [
      end('Training: rows with outcomes fit each step. Testing: new rows pass through the fitted steps.'),
      blocksOf(recipe, room),
      end(recipe.role === 'model' ? 'Probability and predicted class' : 'Transformed table'),
    ],
    arrow(room),
  );
  const part = { markup: placed(blocks, PADDING, PADDING), width, height: blocks.height + 2 * PADDING };
  return frameFigure('Block diagram of the recipe', part, [], title);
}
