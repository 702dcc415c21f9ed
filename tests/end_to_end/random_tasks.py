"""Small random ADL tasks, with a brute-force solver that shares nothing with the product.

A formula is a tuple, as PDDL writes it, but for quantifiers: ("forall", variable, type, body).
"""

import heapq
import itertools
import random

OBJECTS = {"red": ("a", "b"), "blue": ("c",), "(either red blue)": ("a", "b", "c")}
ARITIES = {"p": 1, "q": 1, "r": 0, "s": 0, "link": 2}
DERIVED = {"reach": 2, "lone": 1}
ANY = "(either red blue)"
# In strata: `reach` is recursive, and `lone` negates it.
RULES = (
    ("reach", ("?x", "?y"), ("or", ("link", "?x", "?y"),
                             ("exists", "?z", ANY, ("and", ("link", "?x", "?z"),
                                                    ("reach", "?z", "?y"))))),
    ("lone", ("?x",), ("and", ("p", "?x"), ("not", ("reach", "?x", "?x")))),
)
MOST_STATES = 300


def text(part):
    if isinstance(part, str):
        return part
    if part[0] in ("forall", "exists"):
        return f"({part[0]} ({part[1]} - {part[2]}) {text(part[3])})"
    return "(" + " ".join(map(text, part)) + ")"


def ground(atom, binding):
    return tuple(binding.get(word, word) for word in atom)


def holds(formula, state, binding):
    head, *parts = formula
    if head in ("and", "or"):
        return (all if head == "and" else any)(holds(part, state, binding) for part in parts)
    if head in ("forall", "exists"):
        return (all if head == "forall" else any)(
            holds(parts[2], state, {**binding, parts[0]: name}) for name in OBJECTS[parts[1]])
    if head == "not":
        return not holds(parts[0], state, binding)
    if head == "imply":
        return not holds(parts[0], state, binding) or holds(parts[1], state, binding)
    if head == "=":
        return len(set(ground(parts, binding))) == 1
    return ground(formula, binding) in state


def changes(effect, state, binding):
    """Each fact that the effect sets, with its new value."""
    head, *parts = effect
    if head == "and":
        for part in parts:
            yield from changes(part, state, binding)
    elif head == "forall":
        for name in OBJECTS[parts[1]]:
            yield from changes(parts[2], state, {**binding, parts[0]: name})
    elif head == "when":
        if holds(parts[0], state, binding):
            yield from changes(parts[1], state, binding)
    else:
        yield ground(parts[0] if head == "not" else effect, binding), head != "not"


def derive(basic):
    state = set(basic)
    for name, variables, body in RULES:
        heads = list(itertools.product(OBJECTS[ANY], repeat=len(variables)))
        while new := {(name, *names) for names in heads if (name, *names) not in state
                      and holds(body, state, dict(zip(variables, names)))}:
            state |= new
    return state


class RandomTask:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.actions = [self.action() for _ in range(4)]
        self.init = frozenset(self.atom(OBJECTS[ANY], ARITIES) for _ in range(4))
        self.goal = ("and", *self.changes_of_a_walk(), self.condition(OBJECTS[ANY], 2))

    def changes_of_a_walk(self):
        """Few goals drawn blindly have a plan, and fewer a long one."""
        state = self.init
        for _ in range(8):
            afters = [after for _, after in self.moves(state).values() if after != state]
            state = self.random.choice(afters or [state])
        start, end = derive(self.init), derive(state)
        return [fact if fact in end else ("not", fact) for fact in sorted(start ^ end)]

    def atom(self, terms, arities):
        name = self.random.choice(sorted(arities))
        return (name, *(self.random.choice(terms) for _ in range(arities[name])))

    def condition(self, terms, depth):
        kind = self.random.choice(("atom", "atom", "not") + (depth > 0) * (
            "and", "or", "imply", "forall", "exists", "="))
        if kind == "atom":
            return self.atom(terms, ARITIES | DERIVED)
        if kind == "=":
            return ("=", self.random.choice(terms), self.random.choice(terms))
        if kind == "not":
            return ("not", self.condition(terms, depth - 1))
        if kind in ("forall", "exists"):
            return (kind, f"?v{depth}", self.random.choice(sorted(OBJECTS)),
                    self.condition((*terms, f"?v{depth}"), depth - 1))
        return (kind, self.condition(terms, depth - 1), self.condition(terms, depth - 1))

    def effect(self, terms, depth):
        kind = self.random.choice(("add", "add", "not") + (depth > 0) * ("when", "forall"))
        if kind == "when":
            return ("when", self.condition(terms, 1), self.effect(terms, depth - 1))
        if kind == "forall":
            return ("forall", f"?e{depth}", self.random.choice(sorted(OBJECTS)),
                    self.effect((*terms, f"?e{depth}"), depth - 1))
        return self.atom(terms, ARITIES) if kind == "add" else ("not", self.atom(terms, ARITIES))

    def action(self):
        terms = ("?x", "?x", "?x", "a", "c")
        return (self.random.choice(sorted(OBJECTS)), self.condition(terms, 2),
                ("and", *(self.effect(terms, 2) for _ in range(3))), self.random.randint(0, 4))

    def domain(self):
        lines = ["(define (domain random) (:requirements :adl :derived-predicates :action-costs)",
                 "(:types red blue) (:constants a b - red c - blue) (:functions (total-cost))",
                 "(:predicates", *(text((name, *("?x", "?y")[:arity]))
                                   for name, arity in (ARITIES | DERIVED).items()), ")"]
        lines += [f"(:derived {text((name, *variables))} {text(body)})"
                  for name, variables, body in RULES]
        for number, (kind, condition, effect, cost) in enumerate(self.actions):
            lines.append(f"(:action act{number} :parameters (?x - {kind}) :precondition "
                         f"{text(condition)} :effect (and {text(effect)} "
                         f"(increase (total-cost) {cost})))")
        return "\n".join(lines) + ")"

    def problem(self):
        return (f"(define (problem p) (:domain random) {text((':init', *sorted(self.init)))}"
                f" (:goal {text(self.goal)}) (:metric minimize (total-cost)))")

    def moves(self, basic):
        """From each step that can be taken to its cost and the state after it."""
        state, moves = derive(basic), {}
        for number, (kind, condition, effect, cost) in enumerate(self.actions):
            for name in OBJECTS[kind]:
                if holds(condition, state, {"?x": name}):
                    made = list(changes(effect, state, {"?x": name}))
                    moves[f"(act{number} {name})"] = cost, (
                        basic - {fact for fact, value in made if not value}
                        | {fact for fact, value in made if value})
        return moves

    def cost_of(self, plan):
        """None if it is no plan."""
        state, total = self.init, 0
        for step in plan:
            if step not in (moves := self.moves(state)):
                return None
            cost, state = moves[step]
            total += cost
        return total if holds(self.goal, derive(state), {}) else None

    def least_cost(self):
        """None if there is no plan. Raises OverflowError if the task is too large."""
        order = itertools.count()
        queue, closed = [(0, next(order), self.init)], set()
        while queue:
            spent, _, state = heapq.heappop(queue)
            if state in closed:
                continue
            if holds(self.goal, derive(state), {}):
                return spent
            closed.add(state)
            if len(closed) > MOST_STATES:
                raise OverflowError
            for cost, after in self.moves(state).values():
                heapq.heappush(queue, (spent + cost, next(order), after))
        return None
