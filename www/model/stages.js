/** A mission's product, seen one stage at a time or with its stages laid over one another. */
/** @import { Mission } from "../engine/types.js" */
import { range, World } from "./world.js";

/** A product in which a state's name finds it at one stage. Its numbers are the product's. */
class Stage extends World {
  #states;

  /** @param {World} product @param {Mission} mission @param {number} stage */
  constructor(product, mission, stage) {
    super(product.scenario, product.model);
    this.plain = product.plain;
    this.stage = stage;
    this.#states = new Int32Array(product.plain.size).fill(-1);
    for (let state = mission.stage.indexOf(stage); mission.stage[state] === stage; state++)
      this.#states[mission.origin[state]] = state;
  }

  /** @override @param {string} name */
  find(name) {
    return this.#states[this.plain.find(name)] ?? -1;
  }

  /** @override @type {(row: number, column: number) => number} */
  stateAt(row, column) {
    return this.#states[this.plain.stateAt(row, column)] ?? -1;
  }
}

/** @type {WeakMap<World, Map<number, World | undefined>>} */
const known = new WeakMap();

/** The stages in which some run is still under way, each with its world once that has been asked for. @param {World} product */
function stagesIn(product) {
  const { stage = [], descriptions = [] } = product.model.mission ?? {};
  const stages =
    known.get(product) ??
    new Map([...new Set(stage)].filter((at) => at < descriptions.length - 2).map((at) => [at, undefined]));
  known.set(product, stages);
  return stages;
}

/** @type {(product: World) => number[]} */
export const stagesOf = (product) => [...stagesIn(product).keys()];

/** The product at a stage, if a run can be under way in it. @type {(product: World, stage: number) => World | undefined} */
export function atStage(product, stage) {
  const [stages, { mission }] = [stagesIn(product), product.model];
  if (mission && stages.has(stage) && !stages.get(stage)) stages.set(stage, new Stage(product, mission, stage));
  return stages.get(stage);
}

/** The same, or else at its first stage. A world without stages is itself. @type {(product: World, stage: number) => World} */
export const onOneStage = (product, stage) =>
  atStage(product, stage) ?? atStage(product, stagesOf(product)[0]) ?? product;

/** @type {(product: World, stage: number) => string} */
export const stageTitle = ({ model }, stage) => `Stage ${stage}: ${model.mission?.descriptions[stage]}`;

/** The product's states that stand for a named one, and from which a run moves on. @type {(product: World, name: string) => number[]} */
export function copiesOf(product, name) {
  const [origin, { mission, terminal }] = [product.plain.find(name), product.model];
  return range(0, product.size).filter((state) => mission?.origin[state] === origin && !terminal[state]);
}

/**
 * For each state of the world, the sum of a number over the stages, or with `weights` its mean. NaN is no number.
 * @type {(product: World, values: ArrayLike<number>, weights?: ArrayLike<number>) => Float64Array}
 */
function pooled({ model, plain }, values, weights) {
  const [sums, totals] = [new Float64Array(plain.size), new Float64Array(plain.size)];
  model.mission?.origin.forEach((origin, state) => {
    const weight = weights?.[state] ?? 1;
    if (model.terminal[state] || Number.isNaN(values[state]) || weight === 0) return;
    sums[origin] += weight * values[state];
    totals[origin] += weight;
  });
  return sums.map((sum, state) => (totals[state] === 0 ? Number.NaN : weights ? sum / totals[state] : sum));
}

/**
 * A look at a product, at one stage or else over all. Over all there is no policy to draw, since each stage has its own,
 * but there is the traffic that they make together.
 * A number that does not add up is `averaged` by the visits. A look at a world without stages stays as it is.
 * @template {{ world: World, values?: ArrayLike<number>, visits?: ArrayLike<number>, policy?: ArrayLike<number>, blamed?: ArrayLike<number> }} Look
 * @param {Look} look
 * @param {number} stage
 * @param {boolean} [averaged]
 * @returns {Look}
 */
export function byStage(look, stage, averaged) {
  const { world, values, visits, blamed } = look;
  if (!world.model.mission) return look;
  const stages = stagesOf(world);
  const one = atStage(world, stages.length === 1 ? stages[0] : stage);
  if (one) return { ...look, world: one };
  return {
    ...look,
    world: world.plain,
    values: values && pooled(world, values, averaged ? visits : undefined),
    blamed: blamed && [...new Set(Array.from(blamed, (state) => world.plain.find(world.name(state))))],
    overStages: look.policy && visits && { world, policy: look.policy, visits },
    policy: undefined,
    visits: undefined,
  };
}
