// Individuals, and reference to them. placing.cc has the rest of the class.
#include "services/expander/prompt/discourse.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr size_t kMaxGroups = 200;
constexpr size_t kMaxIndividuals = 600;
// Of more, nobody tells one from another.
constexpr int kMaxMembers = 48;
constexpr size_t kMaxWordsKept = 24;
// So many mentions back, a thing is out of mind.
constexpr size_t kMemory = 12;

// How well a group answers to a name. 0 for not at all.
int Likeness(const Kinds& kinds, const Group& group, const Kind& kind) {
  const Kind& own = group.kind;
  if (own.category == kind.category) return 10;
  const bool simple = kind.category.find(' ') == std::string::npos;
  if (own.category.ends_with(" " + kind.category)) return 8;
  if (own.base() == kind.base() && !kind.guessed) return own.head == kind.head || simple ? 7 : 3;
  // A coffee table is not the side table, but it may be what was first called a table.
  if (own.head == kind.head) return own.category == own.head || kinds.IsA(own, kind.base()) ? 4 : 0;
  if (!simple) return kind.category.starts_with(own.category + " ") && kind.guessed ? 3 : 0;
  if (own.head.ends_with(kind.head) && kind.head.size() > 2) return 6;
  if (!kind.guessed && kinds.IsA(own, kind.base())) return 5;
  // "The console" is the console table, but "the desk" is not the desk lamp.
  const bool alike = kind.guessed || own.mount == kind.mount || own.category.ends_with(" set");
  return alike && !own.seat && HasName(SplitWords(own.category), kind.head) ? 2 : 0;
}

bool Contradicts(const Attributes& said, const Attributes& own) {
  return std::ranges::any_of(
      std::array{&Attributes::colour, &Attributes::material, &Attributes::shape}, [&](auto field) {
        return !(said.*field).empty() && !(own.*field).empty() && said.*field != own.*field;
      });
}

}  // namespace

Members Discourse::Introduce(Group group, const Attributes& attributes) {
  if (said_.groups.size() == kMaxGroups || said_.individuals.size() >= kMaxIndividuals) return {};
  const int count = group.count;
  group.members = {static_cast<int>(said_.individuals.size())};
  group.count = 1;
  group.words.resize(std::min(group.words.size(), kMaxWordsKept));
  said_.individuals.push_back({static_cast<int>(said_.groups.size()), attributes});
  states_.push_back({.sentence = sentence_});
  said_.groups.push_back(std::move(group));
  return Grow(Members(said_.groups.back().members), count);
}

Members Discourse::Grow(const Members& figure, int count) {
  const Individual model = said_.individuals[figure.front()];
  Group& group = said_.groups[model.group];
  Members grown = figure;
  group.count = figure.size() == group.members.size()
                    ? count
                    : group.count + std::max(0, count - static_cast<int>(figure.size()));
  while (std::ssize(grown) < count && std::ssize(group.members) < kMaxMembers &&
         said_.individuals.size() < kMaxIndividuals) {
    grown.push_back(static_cast<int>(said_.individuals.size()));
    group.members.push_back(grown.back());
    said_.individuals.push_back(model);
    states_.push_back({.hung = states_[figure.front()].hung, .sentence = sentence_});
  }
  // A guess at the count may have been too high.
  if (count > 0 && std::ssize(grown) > count && figure.size() == group.members.size()) {
    grown.resize(count);
    group.members = grown;
  }
  return grown;
}

Members Discourse::ForEach(const Members& figure, const Members& hosts) {
  if (figure.empty() || hosts.empty() || GroupIndexOf(figure[0]) == GroupIndexOf(hosts[0])) {
    return figure;
  }
  Group& group = said_.groups[GroupIndexOf(figure[0])];
  if (group.count_each != 0 || figure.size() != group.members.size()) return figure;
  const Group& host = GroupOf(hosts[0]);
  group.count_each = group.count;
  if (host.vague) group.per = GroupIndexOf(hosts[0]);
  const int64_t times = hosts.size() == host.members.size() ? host.count : std::ssize(hosts);
  return Grow(figure, static_cast<int>(std::clamp<int64_t>(group.count * times, -1, 1'000'000)));
}

Members Discourse::Recall(const Kind& kind, const std::vector<std::string>& words,
                          const Attributes& said, bool plural, int room) const {
  int best = 0;
  Members found;
  for (const Group& group : said_.groups) {
    int score = Likeness(kinds_, group, kind);
    if (score == 0) continue;
    Members members;
    for (const int member : group.members) {
      if (!Contradicts(said, AttributesOf(member))) members.push_back(member);
    }
    if (members.empty()) continue;
    for (const std::string& word : words)
      score += word != kind.head && HasName(group.words, word) ? 3 : 0;
    if (!said.colour.empty() && AttributesOf(members[0]).colour == said.colour) score += 3;
    if (plural == (members.size() > 1)) score += plural ? 2 : 1;
    if (group.room == room) score += 20;
    // "The nightstands" may have come in one by one.
    if (score == best && plural && found.size() < kMaxMembers) {
      found.insert(found.end(), members.begin(), members.end());
    } else if (score >= best) {
      best = score;
      found = std::move(members);
    }
  }
  // "The table" is the one that was last spoken of, whatever else it was called.
  if (plural || words.size() > 1 || found.empty()) return found;
  for (size_t back = 1; back <= std::min(mentions_.size(), kMemory); ++back) {
    const Members& mention = mentions_[mentions_.size() - back];
    const Group& group = GroupOf(mention[0]);
    if (mention.size() == 1 && group.kind.category == KindOf(found[0]).category) return mention;
  }
  return found;
}

Members Discourse::LookingLike(const Attributes& said) const {
  Members found;
  for (size_t i = 0; i < said_.individuals.size(); ++i) {
    const auto& [group, own] = said_.individuals[i];
    const bool shares = (!said.colour.empty() && own.colour == said.colour) ||
                        (!said.material.empty() && own.material == said.material) ||
                        (!said.shape.empty() && own.shape == said.shape) ||
                        (said.scale.width != 0 && own.scale.width == said.scale.width);
    if (!shares) continue;
    if (!found.empty() && GroupIndexOf(found[0]) != group) found.clear();
    found.push_back(static_cast<int>(i));
  }
  return found;
}

Members Discourse::Several(const Members& but) const {
  for (size_t back = 1; back <= std::min(mentions_.size(), kMemory); ++back) {
    const Members& mention = mentions_[mentions_.size() - back];
    if (!but.empty() && GroupIndexOf(mention[0]) == GroupIndexOf(but[0])) continue;
    if (GroupOf(mention[0]).members.size() > mention.size()) return GroupOf(mention[0]).members;
    if (mention.size() > 1) return mention;
  }
  return {};
}

Members Discourse::OnSide(const Members& several, const std::string& side) const {
  if (several.size() < 2 || (side != "left" && side != "right")) return several;
  const facts::Label label = side == "left" ? facts::Label::kLeftOf : facts::Label::kRightOf;
  for (const int member : several) {
    const auto says = [&](int link) { return said_.links[link].label == label; };
    if (std::ranges::any_of(states_[member].links, says)) return {member};
  }
  return {side == "left" ? several.front() : several.back()};
}

Members Discourse::LastTwo(const Members& but) const {
  Members two;
  for (int one = static_cast<int>(states_.size()) - 1; one >= 0 && two.size() < 2; --one) {
    if (KindOf(one).mount == Kind::kFloor && std::ranges::count(but, one) == 0) two.push_back(one);
  }
  return two;
}

Members Discourse::InMind(bool plural) const {
  for (size_t back = 1; back <= std::min(mentions_.size(), kMemory); ++back) {
    const Members& mention = mentions_[mentions_.size() - back];
    if ((mention.size() > 1) == plural) return mention;
  }
  return mentions_.empty() ? Members() : mentions_.back();
}

Members Discourse::SingleOut(const Members& whole, int count) {
  if (whole.empty()) return {};
  if (std::ranges::all_of(whole, [&](int member) { return states_[member].singled_out; })) {
    for (const int member : whole) states_[member].singled_out = false;
  }
  Members some;
  for (const int member : whole) {
    if (count > 0 && std::ssize(some) == count) break;
    if (!std::exchange(states_[member].singled_out, true)) some.push_back(member);
  }
  return some;
}

void Discourse::Mention(const Members& members, bool background) {
  if (members.empty() || (!mentions_.empty() && mentions_.back() == members)) return;
  mentions_.insert(mentions_.end() - (background && !mentions_.empty() ? 1 : 0), members);
}

void Discourse::Describe(const Members& members, const Attributes& said) {
  for (const int member : members) Overlay(said, said_.individuals[member].attributes);
}

void Discourse::Move(const Members& members, int room) {
  for (const int member : members) said_.groups[GroupIndexOf(member)].room = room;
}

bool Discourse::IsSmall(int individual) const {
  const State& state = states_[individual];
  if (state.host >= 0) return !KindOf(state.host).IsFlat() || IsSmall(state.host);
  return state.fixed_to.empty() && KindOf(individual).mount == Kind::kThings &&
         !KindOf(individual).guessed;
}

bool Discourse::IsPlaced(int individual) const {
  return std::ranges::any_of(states_[individual].links,
                             [&](int link) { return !link_states_[link].weak; });
}

Members Discourse::Antecedent(const Members& figure, const Locative& where,
                              const Members& holder) const {
  const bool on = where.how == "on" || where.how == "in" || where.how == "at";
  const bool rests = (where.how == "under" && IsSmall(figure[0]) && !KindOf(figure[0]).IsFlat()) ||
                     (on && (where.part.empty() || where.part == "top" || where.part == "inside" ||
                             where.part == "middle"));
  const bool small = IsSmall(figure[0]);
  const auto other = [&](const Members& members) {
    return !members.empty() && std::ranges::none_of(figure, [&](int one) {
      return GroupIndexOf(one) == GroupIndexOf(members[0]);
    });
  };
  // "On the left of the bed is a lamp. On the right is a chair."
  const bool answers = part_ == "left"    ? where.part == "right"
                       : part_ == "right" ? where.part == "left"
                                          : part_ == where.part;
  const bool same_whole = answers
                              ? part_sentence_ + 1 >= sentence_
                              : part_sentence_ == sentence_ && !where.own && !where.part.empty();
  if (same_whole && other(whole_)) return whole_;
  // "It holds a monitor, with a keyboard in front": small things go by each other.
  const bool by_small =
      small && !rests &&
      (where.own || (where.part.empty() && !holder.empty() && !IsSmall(holder[0])));
  if (other(holder) && !by_small && (!where.plural || holder.size() > 1)) return holder;
  // First among those of the right number and scale, then of the right scale, then any.
  for (int leniency = 0; leniency < 3; ++leniency) {
    for (size_t back = 1; back <= std::min(mentions_.size(), kMemory); ++back) {
      const Members& mention = mentions_[mentions_.size() - back];
      if (!other(mention)) continue;
      const Kind& kind = KindOf(mention[0]);
      const bool hosts = (!IsSmall(mention[0]) || (kind.container && where.how == "in")) &&
                         kind.mount != Kind::kCeiling &&
                         (kind.mount != Kind::kWall || kind.size.depth > 0.1) &&
                         (where.how != "under" || kind.mount == Kind::kFloor) &&
                         kind.size.width >= KindOf(figure[0]).size.width / 2;
      const bool recent = states_[mention[0]].sentence + 1 >= sentence_;
      const bool scaled = rests                    ? hosts && (!kind.seat || back <= 2)
                          : small && leniency == 0 ? IsSmall(mention[0]) && recent && back <= 3
                                                   : small || !IsSmall(mention[0]);
      // "Nearby" and "above" are from the table, and not from its chair or its rug.
      const bool chief = where.pronoun || (!kind.seat && !kind.IsFlat());
      const bool numbered =
          chief && ((mention.size() > 1) == where.plural || (small && !where.pronoun));
      if ((scaled || leniency == 2) && (numbered || leniency > 0)) return mention;
    }
  }
  return {};
}

}  // namespace diorama::expander
