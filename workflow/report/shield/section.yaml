title: Certified shields
text: >-
  A shield allows an agent only those actions that keep the chance of reaching an unsafe state below a limit, whatever an opponent does.
  It is built from observed transitions, here in five games. A row is a state with an action of each player. Its radius says how far the
  true probabilities may be from the observed ones, and at radius 1 nothing is known. The reset demand is the risk of the safest play from
  the start, and a shield is feasible if that is within the limit. The critical rows are those on which the demand depends.

  The structural demand uses the true probabilities, the estimated one the observed frequencies, and the certified one the worst case
  within the radii. A row that was never seen may lead to any legal state in support mode, and counts as unsafe in sink mode. Weissman,
  binomial and pooled sets are three ways to bound the probabilities.
tables:
  games:
    game: Game
    states: States
    rows: Rows
    uncertain_rows: Rows with several successors
    legal_transitions: Legal transitions
    states_of_value_zero: States of risk 0
  summary:
    game: Game
    seed: Seed
    budget: Transitions
    delta_cov: Chance that the radii fail
    reference: Kind of demand
    mode: Mode
    reset_demand: Reset demand
    status: Status
    share_at_radius_one: Share of rows at radius 1
  attribution:
    game: Game
    data: Data
    size: Size
    mode: Mode
    structural: Structural demand
    scarce_rows_only: With the rows at radius 1
    certified: Certified demand
    critical_rows: Critical rows
    cause: Cause
  leading_rows:
    game: Game
    size: Size of the data
    rank: Rank
    state: State
    action: Action
    opponent_action: Opponent's action
    visits: Visits
    radius: Radius
    without_radius: Demand without its radius
  extensions: {game: Game, sets: Sets, data: Data, size: Size, samples: Samples in all, reset_demand: Reset demand, status: Status}
  samples:
    game: Game
    sets: Sets
    sampling: Sampling
    seeds: Seeds
    certified: Seeds that certify
    median_samples: Median samples
    least_samples: Fewest samples
    most_samples: Most samples
  rollouts:
    game: Game
    ego: Agent
    opponent: Opponent
    episodes: Episodes
    share_unsafe: Share unsafe
    low: Lower bound
    high: Upper bound
words:
  bertrand: Bertrand
  gathering: Gathering
  markov_stag_hunt: Markov Stag Hunt
  pursuit: Pursuit
  pursuit_easy: Pursuit-easy
  weissman: Weissman
  budget: steps of random play
  per_row: samples of every row
  stream: random play
  uniform: every row alike
