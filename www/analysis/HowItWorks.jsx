import "./analysis.css";
import { Formula } from "./Formula.jsx";

/** @param {TemplateStringsArray} text */
const inline = (text) => <Formula tex={text.raw[0]} />;

/** @param {TemplateStringsArray} text */
const display = (text) => <Formula tex={text.raw[0]} display />;

export default function HowItWorks() {
  return (
    <article class="view essay">
      <h2>How it works</h2>
      <p>
        An agent must reach a target. An observer sees the moves it makes out of the <em>observed</em> states and
        estimates how likely each move is. Veilwalk finds the policy that gets the job done and teaches the observer
        least.
      </p>

      <h3>What one step gives away</h3>
      <p>
        A policy {inline`\pi`} mixes the actions of a state {inline`s`}, so the next state is {inline`q`} with
        probability {inline`p_{sq} = \sum_a \pi(s,a)\,P(s,a,q)`}. The state's <dfn>transition information</dfn> is
      </p>
      {display`\iota_s = \frac{1}{\sum_q p_{sq}\,(1 - p_{sq})}.`}
      <p>
        Each term of the sum is the variance of “did it go to {inline`q`}?”, the reciprocal of a Fisher information. A
        fair coin has {inline`\iota = 2`}. A certain move has {inline`\iota = \infty`}, because one look settles it.
      </p>

      <h3>What a run gives away</h3>
      <p>
        Let {inline`x_s`} be the expected number of steps taken from {inline`s`}, and {inline`W`} the observed states.
        The least inferable policy solves
      </p>
      {display`\begin{aligned}
        \text{minimise}\quad & \sum_{w \in W} x_w\,\iota_w \\
        \text{subject to}\quad & \Pr(\text{target}) \ge \text{reach}, \\
        & \textstyle\sum_s x_s \le \text{step limit}.
      \end{aligned}`}
      <p>
        The agent can make its steps dull, make them few, or make them where nobody looks. With <dfn>gates</dfn> the
        observer also learns which gate is taken, and a term of the same form counts that.
      </p>

      <h3>Why that hinders the observer</h3>
      <p>
        Suppose that one run visits {inline`w`} with probability {inline`r_w`}, so that {inline`N`} runs visit it with
        probability {inline`R_w = 1 - (1 - r_w)^N`}. By the Cramér–Rao bound, an unbiased estimate of the moves out of{" "}
        {inline`w`} has a mean squared error
      </p>
      {display`\sigma_w \ge \frac{R_w^2}{N\,x_w\,\iota_w},`}
      <p>and by the Cauchy–Schwarz inequality</p>
      {display`\sum_{w \in W} \sigma_w \ge \frac{\bigl(\sum_w R_w\bigr)^2}{N \sum_w x_w\,\iota_w}.`}
      <p>
        These are the <dfn>error bound</dfn> and the <dfn>information bound</dfn>. Less information raises the floor
        under the error. That is the method's aim, not a theorem about every estimator: a biased one can fall below it.
      </p>

      <h3>How the optimum is found, and proved</h3>
      <p>
        The information is convex in the expected counts {inline`x_{sa} = x_s\,\pi(s,a)`}, and those lie in a polytope.
        Veilwalk runs a Frank–Wolfe loop over it. A small linear program mixes the policies found so far, and sets a
        price {inline`\lambda`} on failure and {inline`\tau`} on each step. The best policy at those prices satisfies
      </p>
      {display`V(s) = \min_{\pi(s,\cdot)} \Bigl[\, \iota_s\,\mathbf{1}_{s \in W} + \tau + \sum_q p_{sq} V(q) \Bigr],`}
      <p>
        with {inline`V = \lambda`} where a run fails, and it joins the mix. When no limit binds, one such policy is
        enough. The same {inline`V`} proves that no admissible policy leaks less than
      </p>
      {display`V(\text{start}) - \lambda\,(1 - \text{reach}) - \tau \cdot \text{step limit}.`}
      <p>
        The convergence chart shows the best value so far closing on this bound. An answer is <dfn>optimal</dfn> when
        they agree to within the tolerance, and every figure comes from evaluating the returned policy afresh.
      </p>

      <h3>Source</h3>
      <p>
        The problem and the method are from M. O. Karabag, M. Ornik and U. Topcu, “Least Inferable Policies for Markov
        Decision Processes”, <cite>American Control Conference</cite>, 2019, pp. 1224–1231. The exact form of the error
        bounds and the gate term, the rules for terminal states and hiding, and the solver are Veilwalk's own.
      </p>
    </article>
  );
}
