// From what a text says of where things are, to the relations that the placer knows.
#include <algorithm>
#include <array>
#include <utility>

#include "common/words.h"
#include "services/expander/prompt/discourse.h"

namespace diorama::expander {
namespace {

using facts::Label;

constexpr size_t kMaxLinks = 3000;
constexpr int kCorners = 4;
// What is no wider or deeper than this, in metres, can be lifted onto a desk.
constexpr double kPortable = 0.55;
constexpr double kMostOverHost = 4;   // In area.
constexpr double kLoneCounter = 1.8;  // Wide: the facts know a counter by its sections.
constexpr double kThickestBedding = 0.16;
constexpr double kShallowestInside = 0.2;  // Of its width: one puts things on a tray.
constexpr double kTallestOnFurniture = 0.8;
// What is set on a thing takes at most this share of its width and depth.
constexpr double kShareOfHost = 0.9;

bool IsOneOf(const std::string& word, std::initializer_list<absl::string_view> words) {
  return HasName(words, word);
}

bool IsLateral(Label label) {
  return HasName(std::array<absl::string_view, 8>{"next_to", "near", "left_of", "right_of",
                                                  "around", "in_front_of", "behind", "in_row_with"},
                 facts::NameOf(label));
}

bool IsSupport(const Placing& link) {
  return link.label == Label::kOnTop || link.label == Label::kInside ||
         link.label == Label::kStackedOn;
}

bool IsLight(const Kind& kind) {
  return kind.mount == Kind::kCeiling ||
         IsOneOf(kind.head, {"lamp", "light", "lantern", "bulb", "fixture"});
}

}  // namespace

void Discourse::Add(Placing link, bool weak) {
  if (link.subject == link.object || said_.links.size() >= kMaxLinks) return;
  std::vector<int>& own = states_[link.subject].links;
  for (const int index : own) {
    const Placing& old = said_.links[index];
    LinkState& state = link_states_[index];
    if (state.withdrawn) continue;
    const bool same = old.object == link.object && old.shell == link.shell;
    if (same && old.label == link.label && (weak || !state.weak)) return;
    // A thing rests on one thing, and what "with" only implied gives way.
    const bool gives_way = IsSupport(old)
                               ? IsSupport(link)
                               : state.weak && !weak && (link.object >= 0 || !IsSupport(link));
    // "a box with two dolls outside it"
    const bool beside = IsSupport(old) && state.weak && !weak && same &&
                        (link.label == Label::kNextTo || link.label == Label::kNear);
    if (beside) states_[link.subject].host = -1;
    if (gives_way || beside) state.withdrawn = true;
  }
  own.push_back(static_cast<int>(said_.links.size()));
  said_.links.push_back(std::move(link));
  link_states_.push_back({.weak = weak});
}

void Discourse::Support(int subject, Label label, int host, int passage, bool weak) {
  for (int below = host; below >= 0; below = states_[below].host) {
    if (below == subject) return;
  }
  // Of a stack, only the lowest is on the desk.
  const int old = states_[subject].host;
  if (old >= 0 && GroupIndexOf(old) == GroupIndexOf(subject)) return;
  states_[subject].host = host;
  states_[subject].fixed_to.clear();
  Add({.subject = subject, .label = label, .object = host, .passage = passage}, weak);
}

void Discourse::Fix(int subject, const std::string& shell, const Locative& where) {
  // "A lamp on the floor" may still stand on the rug.
  const int host = states_[subject].host;
  if (shell == "floor" && host >= 0 &&
      (!IsSmall(subject) || GroupIndexOf(host) == GroupIndexOf(subject)))
    return;
  states_[subject].host = -1;
  states_[subject].fixed_to = shell;
  Add({subject, Label::kOnTop, -1, shell, shell == "wall" ? where.wall : "", where.passage}, false);
}

void Discourse::Anchor(const Members& figure, Locative& where, const Members& holder) const {
  if (!where.ground.empty() || !where.shell.empty() || figure.empty()) return;
  // A corner or a middle with no owner is the room's, unless a small thing is put there.
  const bool of_room = !where.own && (IsOneOf(where.part, {"corner", "middle", "back", "end"}) ||
                                      (where.part == "front" && where.how == "at"));
  const bool on_furniture =
      IsSmall(figure[0]) ||
      (where.part == "end" && (part_ == "end" || !holder.empty() || KindOf(figure[0]).seat));
  if (!of_room || on_furniture) where.ground = Antecedent(figure, where, holder);
  if (where.ground.empty() || (of_room && IsSmall(where.ground[0]))) {
    where.ground.clear();
    where.shell = "room";
  }
}

Members Discourse::Relate(Members figure, Locative where, const Members& holder) {
  if (figure.empty()) return figure;
  for (const int member : figure) {
    State& state = states_[member];
    state.hung = state.hung || where.hung;
    if (!where.hung && where.how != "above" && where.how != "under") continue;
    // It does not lie on what it came with after all.
    for (const int link : state.links) {
      if (!link_states_[link].weak || !IsSupport(said_.links[link]) || where.how == "on") continue;
      link_states_[link].withdrawn = true;
      state.host = -1;
    }
  }
  if (where.how.empty()) return figure;
  if (where.how == "stacked" || where.how == "row" || where.how == "together") {
    for (size_t i = 1; i < figure.size(); ++i) Place(figure[i], where.how, figure[i - 1], where);
    return figure;
  }
  if (where.how == "face_to_face") {
    for (size_t i = 1; i < figure.size(); i += 2) {
      Place(figure[i], "faces", figure[i - 1], where);
      Place(figure[i - 1], "faces", figure[i], where);
    }
    return figure;
  }
  Anchor(figure, where, holder);
  if (!where.shell.empty()) {
    RelateToShell(figure, where);
  } else if (!where.part.empty()) {
    RelateToPart(figure, where);
  } else {
    RelateToThings(figure, where);
  }
  return figure;
}

void Discourse::RelateToShell(Members& figure, const Locative& where) {
  const std::string& how = where.how;
  const std::string& shell = where.shell;
  const Group& group = GroupOf(figure[0]);
  if (where.each && figure.size() == group.members.size() && (group.count == 1 || group.vague)) {
    const bool four = where.part == "corner" || (shell == "wall" && where.part.empty());
    if (four || !where.part.empty()) {
      said_.groups[GroupIndexOf(figure[0])].vague = false;
      figure = Grow(figure, four && !where.both ? kCorners : 2);
    }
  }
  for (const int member : figure) {
    const Kind& kind = KindOf(member);
    const auto add = [&](Label label, const std::string& object, const std::string& wall = "") {
      Add({member, label, -1, object, wall, where.passage}, false);
    };
    if (shell == "door" || shell == "window") {
      const bool far = IsOneOf(how, {"far_from", "across_from"});
      const bool by_part = where.part == "left" || where.part == "right";
      if (far || IsOneOf(how, {"faces", "near"}) ||
          (!by_part && IsOneOf(how, {"left_of", "right_of"})))
        add(*facts::ParseAnyLabel(how), shell);
      else if (by_part)
        add(where.part == "left" ? Label::kLeftOf : Label::kRightOf, shell);
      else if (shell == "window" && IsOneOf(how, {"under", "in_front_of", "lean", "against"}))
        add(Label::kUnder, shell);
      else if (how == "in_front_of" && shell == "door")
        add(Label::kNear, shell);
      else
        add(how == "above" ? Label::kAbove : Label::kNextTo, shell);
      if (where.part == "side" && where.each)
        add(member == figure[0] || (member - figure[0]) % 2 == 0 ? Label::kLeftOf : Label::kRightOf,
            shell);
      if (how == "above" && states_[member].fixed_to.empty()) Fix(member, "wall", where);
    } else if (where.part == "corner") {
      if (how != "far_from") add(Label::kInCorner, "floor");
    } else if (where.part == "middle" && shell != "wall" && shell != "ceiling") {
      add(Label::kInMiddleOf, "floor");
    } else if (shell == "room") {
      const bool edge =
          IsOneOf(where.part, {"left", "right", "back", "side", "end", "edge", "front"});
      const std::string wall = where.part == "left"    ? "west"
                               : where.part == "right" ? "east"
                               : where.part == "back"  ? "north"
                                                       : "";
      if (edge && !IsSmall(member)) add(Label::kNextTo, "wall", wall);
    } else if (shell == "wall") {
      const bool on = IsOneOf(how, {"on", "to", "from", "in"});
      const bool hangs =
          states_[member].hung || kind.mount == Kind::kWall ||
          (on && (kind.mount != Kind::kFloor || kind.size.depth < 0.25 ||
                  IsOneOf(kind.head, {"shelf", "cabinet", "rack", "speaker", "lamp", "light"})));
      if (how == "far_from" || how == "faces")
        add(*facts::ParseAnyLabel(how), shell, where.wall);
      else if (hangs && how != "lean")
        Fix(member, shell, where);
      else
        add(Label::kNextTo, shell, where.wall);
      if (where.part == "middle") add(Label::kInMiddleOf, shell, where.wall);
    } else if (shell == "ceiling" ? how != "under" || IsLight(kind) : how != "above") {
      Fix(member, shell, where);
      if (where.part == "middle") add(Label::kInMiddleOf, shell);
    }
  }
}

void Discourse::RelateToPart(Members& figure, const Locative& where) {
  const std::string& part = where.part;
  const int ground = where.ground[0];
  if (part != "top" && part != "inside") {
    whole_ = where.ground;
    part_ = part;
    part_sentence_ = sentence_;
  }
  const bool touches = IsOneOf(where.how, {"on", "at", "in", "along", "across", "over"});
  const bool small = IsSmall(figure[0]) || KindOf(figure[0]).guessed;
  // A lamp on the left of a desk is on it, but on the left of a bed it is beside it.
  const bool bedding = KindOf(figure[0]).size.height < kThickestBedding ||
                       IsOneOf(KindOf(figure[0]).head, {"cushion", "pillow"});
  const bool surface =
      part == "middle" || (!IsSmall(ground) && (!KindOf(ground).soft || bedding || part == "head" ||
                                                (part == "foot" && where.how == "on")));
  // "above the headboard", "in front of the foot of the bed"
  const bool of_whole =
      IsOneOf(where.how, {"above", "under", "faces", "across_from", "in_front_of"}) ||
      (where.how == "over" && states_[figure[0]].hung);
  if (of_whole && !where.each) return RelateToThings(figure, where);
  if (part == "top" || part == "inside") {
    Locative whole = where;
    if (touches) whole.how = part == "top" ? "on" : "in";
    return RelateToThings(figure, whole);
  }
  const bool rests =
      surface && (part == "middle" ? KindOf(figure[0]).size.width < KindOf(ground).size.width
                                   : small && touches);
  if (rests && states_[figure[0]].fixed_to.empty() && KindOf(ground).mount != Kind::kCeiling) {
    Pair(figure, "on", where);
  }
  if (part == "left" || part == "right") return Pair(figure, part + "_of", where);
  if (part == "front") return Pair(figure, "in_front_of", where);
  if (part == "back") return Pair(figure, "behind", where);
  if (part == "middle") return Pair(figure, rests ? "in_middle_of" : "near", where);
  if (part == "under") return Pair(figure, "under", where);
  const bool bed = !KindOf(ground).table && KindOf(ground).size.depth > KindOf(ground).size.width;
  if (part == "foot" || (part == "end" && bed)) {
    Pair(figure, "in_front_of", where);
    if (!rests) Pair(figure, "next_to", where);
    return;
  }
  if (rests && !where.each) return;
  if (part == "side" && !where.each) {
    took_left_ = !took_left_;
    // One sits at a table's long sides.
    if ((KindOf(figure[0]).seat || KindOf(figure[0]).soft) && !KindOf(ground).soft &&
        KindOf(ground).head == "table") {
      Pair(figure, took_left_ ? "in_front_of" : "behind", where);
      return Pair(figure, "faces", where);
    }
    Pair(figure, took_left_ ? "left_of" : "right_of", where);
    return Pair({figure[0]}, KindOf(figure[0]).seat ? "at" : "next_to", where);
  }
  Locative sides = where;
  sides.how = part == "long" ? "at_long_side"
              : part == "short" || ((part == "end" || part == "head") && KindOf(ground).table)
                  ? "at_short_side"
              : part == "side" || part == "end" ? "sides"
                                                : "next_to";
  RelateToThings(figure, sides);
}

void Discourse::RelateToThings(Members& figure, const Locative& where) {
  const Kind& ground = KindOf(where.ground[0]);
  const bool sided = IsOneOf(where.how, {"sides", "at_long_side", "at_short_side"});
  if (sided && where.each) {
    // "two plants, one on each side", "a chair at each end", "three chairs on each side"
    const Members all = GroupOf(figure[0]).members;
    Group& group = said_.groups[GroupIndexOf(figure[0])];
    const int count = static_cast<int>(figure.size());
    if (figure.size() < all.size()) {
      for (const int more : SingleOut(all, count)) {
        if (std::ranges::count(figure, more) == 0) figure.push_back(more);
      }
    } else if (group.vague || count == 1 || (!where.both && (count > 2 || ground.table))) {
      const int sides = 2 * static_cast<int>(where.ground.size());
      figure = Grow(figure, std::exchange(group.vague, false) ? sides : count * sides);
    }
  }
  if (where.how == "between" && where.ground.size() > 1) {
    for (const int member : figure) {
      for (const int side : {where.ground.front(), where.ground.back()})
        Place(member, "next_to", side, where);
    }
  } else if (where.how == "sides" && KindOf(figure[0]).seat && ground.table && figure.size() > 1) {
    Pair(figure, "at_long_side", where);
  } else if (where.how == "sides") {
    for (size_t i = 0; i < figure.size(); ++i) {
      const int host = where.ground[i * where.ground.size() / figure.size()];
      took_left_ = !took_left_;
      Place(figure[i], took_left_ ? "left_of" : "right_of", host, where);
      if (i < 2 * where.ground.size()) Place(figure[i], "next_to", host, where);
    }
  } else {
    Pair(figure, where.how, where);
  }
}

void Discourse::Pair(const Members& figure, const std::string& how, const Locative& where) {
  const Members& ground = where.ground;
  const bool rests = IsOneOf(how, {"on", "in", "along", "across"});
  // One rug lies under them all, and one table stands before both.
  if (figure.size() == 1 && !rests && ground.size() <= (how == "under" ? ground.size() : 2)) {
    for (const int object : ground) Place(figure[0], how, object, where);
    return;
  }
  // Several cannot all touch one small thing.
  for (size_t i = 0; i < figure.size(); ++i) {
    Place(figure[i], how, ground[i * ground.size() / figure.size()], where);
  }
}

void Discourse::Place(int subject, const std::string& how, int object, const Locative& where) {
  const Kind& kind = KindOf(subject);
  const Kind& ground = KindOf(object);
  const auto add = [&](Label label) {
    Add({.subject = subject, .label = label, .object = object, .passage = where.passage},
        where.weak);
  };
  const auto rest = [&](int upper, Label label, int lower) {
    Support(upper, label, lower, where.passage, where.weak);
  };
  const bool sits = kind.seat && ground.table;
  const bool small = IsSmall(subject) || kind.guessed ||
                     (kind.IsFlat() && !ground.IsFlat() && !IsSmall(object) && how == "on");
  if (how == "with") {
    if (sits)
      return Place(subject,
                   GroupOf(subject).count > 2 * std::ssize(where.ground) && ground.head != "bar" &&
                           ground.head != "counter"
                       ? "around"
                       : "at",
                   object, where);
    if (kind.head == "clock" && !ground.soft && ground.size.height > 0.4)
      return rest(subject, Label::kOnTop, object);
    if (kind.mount == Kind::kWall || kind.mount == Kind::kCeiling) return add(Label::kAbove);
    const bool fits = kind.size.width < ground.size.width || ground.container;
    if (ground.container && small) return Place(subject, "in", object, where);
    if (small && fits && !IsSmall(object)) return rest(subject, Label::kOnTop, object);
    return add(Label::kNextTo);
  }
  // A table has no front, but the sofa before it has.
  if (how == "in_front_of" && kind.soft && !ground.front && ground.mount == Kind::kFloor &&
      !ground.soft && !ground.table && where.part.empty()) {
    return Place(object, how, subject, where);
  }
  if (how == "stacked") return rest(subject, Label::kStackedOn, object);
  if (how == "row") return add(Label::kInRowWith);
  const bool draped =
      how == "over" && kind.size.height < kThickestBedding && !states_[subject].hung;
  if (how == "on" || how == "in" || (how == "across" && ground.IsFlat()) ||
      (small && !IsSmall(object) && (draped || how == "along" || how == "across"))) {
    // "a table supported by two benches"
    if (kind.table && ground.seat) return Place(object, "at", subject, where);
    if (sits && !IsSmall(subject)) return Place(subject, "at", object, where);
    // Nothing rests on what is far smaller than itself.
    if (kind.mount == Kind::kFloor && !kind.IsFlat() && !ground.IsFlat() && !ground.container &&
        kind.size.width * kind.size.depth > kMostOverHost * ground.size.width * ground.size.depth &&
        kind.size.width > 1)
      return add(Label::kNextTo);
    const bool inside = (how == "in" || ground.container) &&
                        ground.size.height > kShallowestInside * ground.size.width &&
                        !ground.table && (how == "in" || IsSmall(object));
    return rest(subject, inside ? Label::kInside : Label::kOnTop, object);
  }
  if (how == "under") {
    if ((kind.IsFlat() || (kind.head == "pad" || kind.head == "mat")) &&
        (IsSmall(object) || (kind.mount == Kind::kFloor && ground.mount == Kind::kFloor))) {
      if (IsSmall(object) && states_[object].host >= 0)
        rest(subject, Label::kOnTop, states_[object].host);
      return rest(object, Label::kOnTop, subject);
    }
    // A console under the TV is on the TV's stand.
    if (IsSmall(subject) && IsSmall(object) && states_[object].host >= 0)
      return rest(subject, Label::kOnTop, states_[object].host);
    const bool overhead = ground.mount == Kind::kWall || ground.mount == Kind::kCeiling ||
                          states_[object].hung || !states_[object].fixed_to.empty() ||
                          kind.size.height >= ground.size.height || ground.mount == Kind::kThings;
    if (sits) return Place(subject, "at", object, where);
    return overhead ? Place(object, "above", subject, where) : add(Label::kUnder);
  }
  if (how == "above" || how == "over") return add(Label::kAbove);
  const std::optional<Label> label = facts::ParseAnyLabel(how);
  add(how == "across" && !ground.soft && !kind.soft ? Label::kAcrossFrom
                                                    : label.value_or(Label::kNextTo));
  if (sits && IsOneOf(how, {"at", "to", "around", "along", "at_long_side", "at_short_side"}))
    add(Label::kFaces);
}

// What is beside a thing on a desk is on the desk too.
void Discourse::ShareHosts(size_t first_link) {
  const auto loose = [&](int individual, int neighbour) {
    const State& state = states_[individual];
    const Kind& kind = KindOf(individual);
    const bool portable = kind.mount == Kind::kThings ||
                          (kind.mount == Kind::kFloor && kind.size.width <= kPortable &&
                           kind.size.depth <= kPortable && !kind.seat && !kind.table &&
                           kind.size.height <= 2 * KindOf(neighbour).size.height + 0.2 &&
                           kind.size.height < 1.2 && !kinds_.IsA(kind, "table"));
    return portable && state.host < 0 && state.fixed_to.empty() && !state.hung;
  };
  for (size_t i = first_link, end = said_.links.size(); i < end; ++i) {
    const Placing link = said_.links[i];
    if (link.object < 0 || link_states_[i].withdrawn || !IsLateral(link.label)) continue;
    for (const auto& [one, other] :
         {std::pair(link.subject, link.object), std::pair(link.object, link.subject)}) {
      const int host = states_[other].host;
      if (host >= 0 && IsSmall(other) && loose(one, other) &&
          !(KindOf(host).container && KindOf(host).mount == Kind::kFloor)) {
        Support(one, Label::kOnTop, host, link.passage, true);

      } else if (states_[other].fixed_to == "wall" && loose(one, other) && !IsSmall(one) &&
                 link.label != Label::kInFrontOf && KindOf(one).size.height < kTallestOnFurniture) {
        Fix(one, "wall", {.passage = link.passage});
      }
    }
  }
}

void Discourse::EndSentence() {
  ShareHosts(first_link_);
  // "On the table a bowl sits by a jar, and a mug rests by a tray."
  int host = -1;
  int passage = 0;
  for (size_t i = first_link_; i < said_.links.size() && host < 0; ++i) {
    const Placing& link = said_.links[i];
    if (link.label == Label::kOnTop && link.object >= 0 && !IsSmall(link.object) &&
        IsSmall(link.subject)) {
      host = link.object;
      passage = link.passage;
    }
  }
  for (size_t i = first_individual_; i < states_.size() && host >= 0; ++i) {
    const int individual = static_cast<int>(i);
    const bool elsewhere = std::ranges::any_of(states_[i].links, [&](int link) {
      return said_.links[link].object < 0 || !IsSmall(said_.links[link].object) ||
             said_.links[link].label == Label::kAbove;
    });
    if (individual > host && IsSmall(individual) && states_[i].host < 0 && !states_[i].hung &&
        !elsewhere) {
      Support(individual, Label::kOnTop, host, passage, true);
    }
  }
  ShareHosts(first_link_);
  first_link_ = said_.links.size();
  first_individual_ = states_.size();

  ++sentence_;
}

// Adds what a reader takes for granted.
void Discourse::Imply() {
  const auto faces = [&](int one) {
    return std::ranges::any_of(states_[one].links, [&](int link) {
      return said_.links[link].label == Label::kFaces && !link_states_[link].withdrawn;
    });
  };
  const auto turn = [&](int one, int other, int passage) {
    const Kind& kind = KindOf(one);
    if ((kind.front || kind.mount == Kind::kWall || kinds_.IsA(kind, "tv")) && !faces(one) &&
        GroupOf(other).count == 1) {
      Add({.subject = one, .label = Label::kFaces, .object = other, .passage = passage}, true);
    }
  };
  for (size_t i = 0, end = said_.links.size(); i < end; ++i) {
    Placing link = said_.links[i];
    if (link_states_[i].withdrawn || IsSupport(link)) continue;
    const int host = states_[link.subject].host;
    const bool to_room = link.object < 0
                             ? link.label != Label::kInMiddleOf && link.label != Label::kFaces
                             : !IsSmall(link.object) && link.object != host &&
                                   states_[link.object].fixed_to != "wall";
    if (host >= 0 && IsSmall(link.subject) && !IsSmall(host) && to_room &&
        (link.object < 0 || (!IsPlaced(host) && !KindOf(link.object).seat))) {
      // "A stool holds a vase beside the bath" places the stool.
      if (IsLateral(link.label) || link.label == Label::kUnder) link_states_[i].withdrawn = true;
      link.subject = host;
      if (link.label != Label::kFaces && link.label != Label::kAbove) Add(link, true);
    } else if (link.object >= 0 && link.label == Label::kFaces) {
      // A sofa that faces a TV sees its screen.
      if (!KindOf(link.object).table || !KindOf(link.subject).seat || KindOf(link.object).front)
        turn(link.object, link.subject, link.passage);
    } else if (link.object >= 0 && link.label == Label::kAcrossFrom) {
      if (KindOf(link.subject).soft) turn(link.subject, link.object, link.passage);
      if (KindOf(link.object).soft) turn(link.object, link.subject, link.passage);
    } else if (link.object >= 0 && link.label == Label::kInFrontOf && !IsSmall(link.subject) &&
               (KindOf(link.subject).soft || KindOf(link.subject).seat ||
                KindOf(link.object).soft) &&
               !(KindOf(link.subject).seat && KindOf(link.object).soft)) {
      turn(link.subject, link.object, link.passage);
    }
  }
  // Chairs that are not said to be elsewhere are at the one table.
  const auto is_table = [](const Group& group) {
    return group.kind.table && group.kind.head != "counter";
  };
  if (std::ranges::count_if(said_.groups, is_table) != 1) return;
  const Group& table = *std::ranges::find_if(said_.groups, is_table);
  for (const Group& group : said_.groups) {
    const bool idle = std::ranges::all_of(
        group.members, [&](int member) { return states_[member].links.empty(); });
    if (group.kind.seat && group.kind.head != "bench" && idle && !group.vague && !table.vague &&
        group.room == table.room) {
      Pair(group.members, "with", {.ground = table.members, .weak = true, .passage = -1});
    }
  }
}

// Hangs what is hung or above something, from the wall or the ceiling as suits it.
void Discourse::Settle(int individual) {
  const State& state = states_[individual];
  if (state.host >= 0 || !state.fixed_to.empty()) return;
  const Kind& kind = KindOf(individual);
  const auto above = std::ranges::find_if(state.links, [&](int link) {
    return said_.links[link].label == Label::kAbove && !link_states_[link].withdrawn;
  });
  if (above == state.links.end() && !state.hung) return;
  const Locative where = {.passage = above == state.links.end() ? -1 : said_.links[*above].passage};
  const int below = above == state.links.end() ? -1 : said_.links[*above].object;
  // An oven above a cabinet stands on it.
  if (below >= 0 && !state.hung && !IsLight(kind) && kind.mount != Kind::kWall && !kind.guessed &&
      kind.size.depth > 0.3 &&
      !IsOneOf(kind.head, {"shelf", "cabinet", "cupboard", "rack", "tv", "television"}) &&
      !kinds_.IsA(kind, "plant")) {
    link_states_[*above].withdrawn = true;
    return Support(individual, Label::kOnTop, below, where.passage, false);
  }
  const bool in_open =
      below >= 0 && IsOneOf(KindOf(below).head, {"island", "crib"}) && kind.head != "shelf";
  const bool overhead = kind.mount != Kind::kWall &&
                        (IsLight(kind) || in_open || kinds_.IsA(kind, "plant") ||
                         IsOneOf(kind.head, {"plant", "fan", "projector", "bag", "chair"}));
  Fix(individual, overhead ? "ceiling" : "wall", where);
}

// A table before a sofa is a coffee table, and one beside it a side table.
void Discourse::FitTable(Group& group) {
  std::string base;
  for (const Placing& link : said_.links) {
    if (link.object < 0) continue;
    const bool own = link.subject == group.members[0];
    if (!own && link.object != group.members[0]) continue;
    const Kind& other = KindOf(own ? link.object : link.subject);
    if (other.seat) return;
    if (!other.soft || !IsLateral(link.label)) continue;
    base = link.label == Label::kInFrontOf || link.label == Label::kAround ? "coffee table"
           : base.empty()                                                  ? "side table"
                                                                           : base;
  }
  kinds_.Rebase(group.kind, base);
}

// A shelf on the wall is a wall shelf, and a plant on a desk is a small one.
void Discourse::FitKind(Group& group) {
  Kind& kind = group.kind;
  const State& state = states_[group.members.front()];
  const bool alike = std::ranges::all_of(group.members, [&](int member) {
    return states_[member].fixed_to == state.fixed_to &&
           IsSmall(member) == IsSmall(group.members.front());
  });
  const bool on_furniture = state.host >= 0 && IsSmall(group.members.front());
  const auto rebase = [&](std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
      if (kinds_.Rebase(kind, name)) return;
    }
  };
  if (alike && state.fixed_to == "wall" && kind.mount != Kind::kWall) {
    rebase({"wall " + kind.head, "wall " + kind.base(), kind.guessed ? "wall hanging" : ""});
  } else if (alike && state.fixed_to == "ceiling" && kind.mount != Kind::kCeiling) {
    rebase({"hanging " + kind.head, "hanging " + kind.base(), IsLight(kind) ? "pendant lamp" : "",
            kind.guessed ? "ceiling fixture" : ""});
  } else if (alike && on_furniture && kind.mount != Kind::kThings) {
    rebase({"table " + kind.head, "potted " + kind.base(), IsLight(kind) ? "table lamp" : ""});
  } else if (alike && !on_furniture) {
    // "A lamp beside the sofa" stands on the floor, and so does a thing that nothing is known of.
    const bool stands = std::ranges::any_of(state.links, [&](int index) {
      const Placing& link = said_.links[index];
      return !link_states_[index].withdrawn && (link.object < 0 || !IsSmall(link.object));
    });
    if (kind.category == "table") FitTable(group);
    if (kind.guessed && state.fixed_to != "floor" && (stands || state.links.empty()))
      rebase({"furniture"});
    if (stands && kind.mount == Kind::kThings && kind.category == kind.head)
      rebase({"floor " + kind.head});
    if (stands && kind.base() == "potted plant") rebase({"plant"});
    if (stands && kind.mount == Kind::kCeiling && state.fixed_to == "floor") rebase({"floor lamp"});
  }
  for (const int member : group.members) {
    const int host = states_[member].host;
    Attributes& attributes = said_.individuals[member].attributes;
    if (kind.base() == "counter" && group.count == 1 && attributes.size.width == 0 &&
        attributes.length == 0)
      attributes.size.width = kLoneCounter;
    if (host < 0 || !IsSmall(member) || kind.mount == Kind::kThings || kind.size.width <= 0)
      continue;
    const facts::Size own = SizeOf(attributes, kind.size).value_or(kind.size);
    const facts::Size room = KindOf(host).size;
    const bool lifted = KindOf(host).size.height > 0.45;
    const double factor =
        std::min({kShareOfHost * room.width / own.width, kShareOfHost * room.depth / own.depth,
                  lifted ? kTallestOnFurniture / own.height : 1.0});
    if (factor < 1 && factor > 0 && lifted) {
      attributes.size = {own.width * factor, own.height * factor, own.depth * factor};
    }
  }
}

Description Discourse::Finish() && {
  ShareHosts(0);
  for (size_t i = 0; i < states_.size(); ++i) Settle(static_cast<int>(i));
  ShareHosts(0);
  Imply();
  for (Group& group : said_.groups) FitKind(group);
  std::vector<Placing> kept;
  for (size_t i = 0; i < said_.links.size(); ++i) {
    const Placing& link = said_.links[i];
    const auto remains = [&](int one) {
      return one < 0 || std::ranges::count(GroupOf(one).members, one) > 0;
    };
    // A thing is in the room of what it rests on.
    if (!link_states_[i].withdrawn && IsSupport(link) && link.object >= 0)
      Move({link.subject}, GroupOf(link.object).room);
    if (!link_states_[i].withdrawn && remains(link.subject) && remains(link.object))
      kept.push_back(link);
  }
  said_.links = std::move(kept);
  return std::move(said_);
}

}  // namespace diorama::expander
