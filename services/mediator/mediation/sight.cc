#include "services/mediator/mediation/sight.h"

#include <algorithm>
#include <utility>

#include "common/words.h"

namespace diorama::mediation {

std::vector<std::string> FindSecrets(const pddl::LiftedTask& lifted, const SightWords& words,
                                     std::vector<std::string> secrets) {
  for (const std::vector<pddl::Atom>& alternatives : lifted.problem.open) {
    for (const pddl::Atom& fact : alternatives) AddName(secrets, fact.predicate);
  }
  for (const auto* names :
       {&words.at, &words.has, &words.on, &words.in, &words.closed, &words.between}) {
    for (const std::string& name : *names) std::erase(secrets, name);
  }
  for (const auto* actions : {&lifted.domain.actions, &lifted.domain.triggers}) {
    for (const pddl::Action& action : *actions) {
      for (const pddl::Effect& effect : action.effects) {
        for (const pddl::Atom& fact : effect.adds) std::erase(secrets, fact.predicate);
        for (const pddl::Atom& fact : effect.deletes) std::erase(secrets, fact.predicate);
      }
    }
  }
  for (size_t known = 0; std::exchange(known, secrets.size()) != secrets.size();) {
    for (const pddl::Derivation& rule : lifted.domain.derivations) {
      if (Mentions(rule.body, secrets)) AddName(secrets, rule.head.name);
    }
  }
  return secrets;
}

bool View::LooksTheSame(const State& a, const State& b) const {
  for (size_t i = 0; i < observed.size(); ++i) {
    const auto word = [i](const State& of) { return i < of.words().size() ? of.words()[i] : 0; };
    if (((word(a) ^ word(b)) & observed[i]) != 0) return false;
  }
  return true;
}

Sight::Sight(const planner::Task& task, ObjectId player, const SightWords& words)
    : player_(player),
      fact_words_((task.facts.size() + 63) / 64),
      as_thing_(task.objects.size()),
      as_host_(task.objects.size()),
      closing_(task.objects.size()),
      mentions_(task.objects.size()),
      secret_(fact_words_) {
  for (ObjectId id = 0; id < std::ssize(task.objects); ++id) ids_[task.objects[id]] = id;
  for (const pddl::Atom& atom : task.static_facts) Index(atom, kAlways, words);
  const std::vector<std::string> secrets = FindSecrets(*task.lifted, words, {});
  for (FactId fact = 0; fact < std::ssize(task.facts); ++fact) {
    const pddl::Atom& atom = task.facts[fact];
    if (pddl::IsPattern(atom.predicate) || HasName(secrets, atom.predicate)) {
      planner::Raise(secret_, fact);
    } else {
      Index(atom, fact, words);
    }
  }
  sees_everything_ = as_thing_[player].empty();
}

void Sight::Index(const pddl::Atom& atom, FactId fact, const SightWords& words) {
  std::vector<ObjectId> objects;
  for (const std::string& name : atom.arguments) {
    const auto found = ids_.find(name);
    if (found == ids_.end()) return;
    objects.push_back(found->second);
    if (fact != kAlways) mentions_[found->second].push_back(fact);
  }
  const auto is = [&](const std::vector<std::string>& names, size_t arity) {
    return objects.size() == arity && HasName(names, atom.predicate);
  };
  const auto link = [&](Kind kind, ObjectId thing, ObjectId host) {
    as_thing_[thing].push_back({kind, thing, host, fact});
    as_host_[host].push_back({kind, thing, host, fact});
  };
  if (is(words.at, 2)) return link(Kind::kAt, objects[0], objects[1]);
  if (is(words.has, 2)) return link(Kind::kHeld, objects[1], objects[0]);
  if (is(words.on, 2)) return link(Kind::kOn, objects[0], objects[1]);
  if (is(words.in, 2)) return link(Kind::kInside, objects[0], objects[1]);
  if (is(words.closed, 1)) closing_[objects[0]].push_back(fact);
  if (!is(words.between, 3)) return;
  link(Kind::kDoor, objects[0], objects[1]);
  link(Kind::kDoor, objects[0], objects[2]);
}

bool Sight::IsPlaceOrThing(ObjectId object) const {
  const auto has = [](const std::vector<Link>& links, Kind kind) {
    return std::ranges::count(links, kind, &Link::kind) > 0;
  };
  return has(as_host_[object], Kind::kAt) || has(as_thing_[object], Kind::kHeld) ||
         has(as_thing_[object], Kind::kDoor) || !closing_[object].empty();
}

bool Sight::IsClosed(ObjectId container, const State& state) const {
  return std::ranges::any_of(closing_[container], [&](FactId fact) { return IsTrue(fact, state); });
}

// A closed container shows nothing of its contents, unless the player is among them.
bool Sight::Hides(const Link& link, const View& view, const State& state) const {
  return link.kind == Kind::kInside && IsClosed(link.host, state) &&
         std::ranges::none_of(
             as_thing_[player_],
             [&](const Link& own) { return own.host == link.host && IsTrue(own.fact, state); }) &&
         !view.Sees(link.thing);
}

// The player, whatever carries them, and the place where that is.
std::vector<ObjectId> Sight::Whereabouts(const State& state, View& view) const {
  std::vector<ObjectId> found = {player_};
  std::vector<ObjectId> carriers = {player_};
  view.in_sight[player_] = true;
  for (size_t next = 0; next < carriers.size(); ++next) {
    for (const Link& link : as_thing_[carriers[next]]) {
      if (!IsTrue(link.fact, state) || view.in_sight[link.host]) continue;
      view.in_sight[link.host] = true;
      found.push_back(link.host);
      view.location = link.host;
      const bool shut_in = link.kind == Kind::kInside && IsClosed(link.host, state);
      if (link.kind != Kind::kAt && !shut_in) carriers.push_back(link.host);
    }
  }
  return found;
}

View Sight::Look(const State& state) const {
  View view{.in_sight = std::vector<bool>(mentions_.size(), sees_everything_),
            .observed = std::vector<uint64_t>(fact_words_)};
  if (sees_everything_) {
    std::ranges::transform(secret_, view.observed.begin(), [](uint64_t word) { return ~word; });
    return view;
  }

  std::vector<ObjectId> seen = Whereabouts(state, view);
  for (size_t next = 0; next < seen.size(); ++next) {
    for (const Link& link : as_host_[seen[next]]) {
      if (!IsTrue(link.fact, state) || view.Sees(link.thing) || Hides(link, view, state)) continue;
      view.in_sight[link.thing] = true;
      seen.push_back(link.thing);
    }
  }
  for (const ObjectId object : seen) {
    for (const FactId fact : mentions_[object]) planner::Raise(view.observed, fact);
  }
  for (const ObjectId object : seen) {
    if (closing_[object].empty()) continue;
    for (const Link& link : as_host_[object]) {
      if (link.fact == kAlways || !Hides(link, view, state)) continue;
      planner::Lower(view.observed, link.fact);
    }
  }
  return view;
}

Observation Sight::Describe(const planner::Task& task, const State& state) const {
  const View view = Look(state);
  Observation seen;
  if (view.location != kNobody) seen.location = task.objects[view.location];

  std::vector<bool> held(task.objects.size());
  for (const Link& link : as_host_[player_]) {
    if (link.kind == Kind::kHeld && IsTrue(link.fact, state)) held[link.thing] = true;
  }
  for (ObjectId object = 0; object < std::ssize(task.objects); ++object) {
    if (!view.Sees(object) || object == player_ || object == view.location) continue;
    (held[object] ? seen.inventory : seen.things).push_back(task.objects[object]);
  }

  for (const FactId fact : state.Facts()) {
    if (view.Observes(fact)) seen.facts.push_back(pddl::ToText(task.facts[fact]));
  }
  const auto observes = [&](const pddl::Atom& atom) {
    std::vector<ObjectId> objects;
    for (const std::string& name : atom.arguments) {
      if (const auto id = ids_.find(name); id != ids_.end()) objects.push_back(id->second);
    }
    const bool hidden =
        objects.size() == 2 && std::ranges::any_of(as_thing_[objects[0]], [&](const Link& link) {
          return link.fact == kAlways && link.host == objects[1] && Hides(link, view, state);
        });
    return !hidden && std::ranges::any_of(objects, [&](ObjectId id) { return view.Sees(id); });
  };
  for (const pddl::Atom& atom : task.static_facts) {
    if (pddl::IsPattern(atom.predicate)) continue;
    if (sees_everything_ || observes(atom)) seen.facts.push_back(pddl::ToText(atom));
  }
  for (auto* list : {&seen.things, &seen.inventory, &seen.facts}) std::ranges::sort(*list);
  return seen;
}

}  // namespace diorama::mediation
