// What it takes for a thing to be in a room, or nowhere, in the fewest facts that the story allows.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/lowering.h"
#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {
namespace {

constexpr int kDeepestHolder = 3;

struct Speller {
  // `thing` is one of `candidates`.
  Formula Present(const std::string& thing, const Names& candidates, const std::string& room,
                  const std::string& viewer, int depth) const {
    bool is_door = false;
    bool stands = false;
    bool moves = false;
    std::map<std::string, Names> holders;  // By relation.
    for (const std::string& name : candidates) {
      const Thing& one = story.At(name);
      const bool is_mobile = lowered.mobile.contains(name);
      is_door |= story.IsA(name, kDoor);
      stands |= one.relation == "at" || is_mobile;
      moves |= is_mobile && !story.IsA(name, kPerson);
      if (one.relation != "at" && !one.holder.empty()) AddName(holders[one.relation], one.holder);
      if (!is_mobile || depth > 0 || story.IsA(name, kPerson)) continue;
      for (const auto& [relation, kind] : {std::pair("on", kSupporter), {"in", kContainer}}) {
        if (holders[relation].size() > 1 && &name != candidates.data()) continue;
        for (const std::string& holder : story.AllOf(kind)) AddName(holders[relation], holder);
      }
    }
    std::vector<Formula> ways;
    if (is_door) ways.push_back(Exists("?there", kRoom, Fact("between", {thing, room, "?there"})));
    if (stands) ways.push_back(Fact("at", {thing, room}));
    if (moves) ways.push_back(Fact("has", {viewer, thing}));
    for (const auto& [relation, all] : holders) {
      if (all.empty() || depth >= kDeepestHolder) continue;
      const std::string holder =
          all.size() == 1 ? all[0]
                          : absl::StrCat("?holder", depth > 0 ? absl::StrCat(depth + 1) : "");
      std::string kind = story.At(all[0]).kind;
      while (!std::ranges::all_of(all, [&](const auto& name) { return story.IsA(name, kind); }))
        kind = story.kinds.at(kind).parent;
      Formula held =
          All({relation == "has" ? Fact("has", {holder, thing}) : Fact(relation, {thing, holder}),
               relation == "in" ? Not(Pruned(Fact("closed", {holder}), lowered)) : Always(),
               Present(holder, all, room, viewer, depth + 1)});
      ways.push_back(all.size() == 1 ? std::move(held) : Exists(holder, kind, std::move(held)));
    }
    // A thing that is never anywhere, such as an alarm, can be acted on anywhere.
    if (ways.empty() && !IsVariable(thing)) return Always();
    return Any(std::move(ways));
  }

  Formula Nowhere(const std::string& thing) const {
    return Not(Pruned(Any({Exists("?there", kRoom, Fact("at", {thing, "?there"})),
                           Exists("?holder", kPerson, Fact("has", {"?holder", thing})),
                           Exists("?holder", kThing, Fact("in", {thing, "?holder"})),
                           Exists("?holder", kThing, Fact("on", {thing, "?holder"}))}),
                      lowered));
  }

  Formula Spell(const Formula& formula, std::vector<Parameter> kinds) const {
    if (formula.kind != Formula::Kind::kAtom) {
      for (const pddl::TypedName& variable : formula.variables)
        kinds.insert(kinds.begin(), {variable.name, variable.types[0]});
      Formula whole = formula;
      for (Formula& part : whole.parts) part = Spell(part, kinds);
      return whole;
    }
    const auto& [predicate, arguments] = formula.atom;
    if (predicate == kNowhere) return Nowhere(arguments[0]);
    if (predicate != kPresent) return formula;
    const auto parameter = std::ranges::find(kinds, arguments[0], &Parameter::variable);
    Names candidates =
        parameter == kinds.end() ? Names{arguments[0]} : story.AllOf(parameter->kind);
    std::erase_if(candidates, [&](const std::string& name) {
      const Thing* thing = story.Find(name);
      if (thing == nullptr || parameter == kinds.end()) return thing == nullptr;
      const Atom& needed = parameter->restriction.atom;
      return needed.arguments.size() == 1 && !lowered.changing.contains(needed.predicate) &&
             !thing->Is(needed.predicate);
    });
    return Present(arguments[0], candidates, arguments[1], arguments[2], 0);
  }

  const Lowered& lowered;
  const Story& story;
};

}  // namespace

Formula SpeltOut(const Formula& formula, const std::vector<Parameter>& kinds,
                 const Lowered& lowered, const Story& story) {
  bool is_plain = true;
  ForEachAtom(formula, [&](const Atom& atom, bool /*positive*/) {
    is_plain &= !atom.predicate.starts_with('%');
  });
  if (is_plain) return formula;
  return Rewritten(Speller{lowered, story}.Spell(formula, kinds),
                   [](const Atom& atom) { return Fact(atom.predicate, atom.arguments); });
}

Formula Pruned(const Formula& formula, const Lowered& lowered) {
  return Rewritten(formula, [&](const Atom& atom) {
    const bool may_hold = atom.predicate == "=" || atom.predicate.starts_with('%') ||
                          lowered.possible.contains(atom.predicate);
    return may_hold ? Fact(atom.predicate, atom.arguments) : Never();
  });
}

}  // namespace diorama::sentences
