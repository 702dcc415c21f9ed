// Where things start, and the ways between rooms.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"
#include "services/mediator/sentences/things.h"

namespace diorama::sentences {
namespace {

using Type = Claim::Type;

constexpr int kMaxNesting = 6;

// The room that a thing starts in, or empty.
std::string RoomOf(const std::string& name, const Story& story) {
  const Thing* thing = &story.At(name);
  for (int depth = 0; depth <= kMaxNesting && !thing->holder.empty(); ++depth)
    thing = &story.At(thing->holder);
  return story.IsA(thing->name, kRoom) ? thing->name : "";
}

// "at", "in", "on" or "has"; empty, with a fault, if the holder cannot hold so.
std::string RelationFor(const SettledClaim& claim, Story& story) {
  const auto is = [&](const char* kind) { return story.IsA(claim.object, kind); };
  const std::string holder = story.The(claim.object);
  const bool is_had = claim.type == Type::kCarriedBy || claim.type == Type::kWornBy;
  if (is(kRoom)) return "at";
  if (is(kPerson) && (is_had || claim.type == Type::kPartOf)) return "has";
  if (is(kContainer) && (is_had || claim.type == Type::kIn)) return "in";
  if (is(kThing) && !is(kPerson) && claim.type == Type::kPartOf) return "on";
  if (is(kSupporter) && claim.type != Type::kIn) return "on";
  story.faults.Fail(
      claim.claim->object,
      absl::StrCat(holder, " is ", WithArticle(story.At(claim.object).kind), ", so nothing can be ",
                   is_had ? "carried by it; make it a person"
                   : claim.type == Type::kOn
                       ? "on it; make it a supporter, or write \"is part of " + holder + "\""
                   : is(kSupporter)
                       ? "in it; write \"The drawer is a container. It is part of " + holder + ".\""
                       : "in it; make it a container or a room"));
  return "";
}

void Put(const SettledClaim& claim, const std::string& relation, const std::string& holder,
         Story& story) {
  Thing& thing = story.At(claim.subject);
  const Words at = claim.claim->subject;
  if (!story.IsA(thing.name, kThing) || story.IsA(thing.name, kDoor)) {
    story.faults.Fail(at, absl::StrCat(story.The(thing.name), " is ", WithArticle(thing.kind),
                                       ", which cannot be in or on anything; ",
                                       story.IsA(thing.name, kTopic)
                                           ? "say who knows it, or what reveals it"
                                           : "join it to a room, as in \"north of the Hall\""));
  } else if (!thing.holder.empty() && thing.holder != holder) {
    story.faults.Fail(at, absl::StrCat("another sentence puts ", story.The(thing.name), " with ",
                                       story.The(thing.holder),
                                       "; keep one place, or give the two different names"));
  } else {
    thing.relation = relation;
    thing.holder = holder;
  }
}

void Place(const SettledClaim& claim, Story& story) {
  if (claim.type == Type::kHiddenBy) {
    if (story.IsA(claim.object, kThing)) {
      story.At(claim.subject).hidden_by = claim.object;
    } else {
      story.faults.Fail(claim.claim->object,
                        "only a thing can hide something; write \"hidden under the rug\", and put "
                        "the rug in the room");
    }
    return;
  }
  const std::string relation = RelationFor(claim, story);
  if (relation.empty()) return;
  Put(claim, relation, claim.object, story);
  if (claim.type == Type::kWornBy && relation == "has")
    story.facts.push_back({"wears", {claim.object, claim.subject}});
}

class MapMaker {
 public:
  explicit MapMaker(Story& story) : story_(story) {}

  void Add(const SettledClaim& claim) {
    const bool is_door = story_.IsA(claim.subject, kDoor);
    const std::string& direction = claim.claim->word;
    const Words at = claim.claim->subject;
    for (const auto& [name, words] :
         {std::pair(claim.subject, at), {claim.object, claim.claim->object}}) {
      if (story_.IsA(name, kRoom) || story_.IsA(name, kDoor)) continue;
      story_.faults.Fail(
          words, absl::StrCat(story_.The(name), " is ", WithArticle(story_.At(name).kind),
                              ", and only rooms and doors are on the map; write \"in\" a room"));
      return;
    }
    if (claim.subject == claim.object || (is_door && story_.IsA(claim.object, kDoor))) {
      story_.faults.Fail(at, "a way must join two different rooms; name another");
    } else if (is_door) {
      sides_[claim.subject].push_back({claim.object, direction, at});
    } else if (story_.IsA(claim.object, kDoor)) {
      sides_[claim.object].push_back({claim.subject, Opposite(direction), at});
    } else {
      Join({claim.object, claim.subject, direction}, at);
    }
  }

  void Finish(const std::vector<SettledClaim>& claims) {
    for (const std::string& door : story_.AllOf(kDoor)) HangDoor(door);
    for (size_t i = 0, stated = story_.ways.size(); i < stated; ++i) {
      const Way way = story_.ways[i];
      if (Find(way.to, way.from) != nullptr) continue;
      const std::string back = Opposite(way.direction);
      story_.ways.push_back(
          {way.to, way.from, Exit(way.to, back) == nullptr ? back : "", way.door});
    }
    for (const SettledClaim& claim : claims) {
      if (claim.type != Type::kNoWay) continue;
      std::erase_if(story_.ways, [&](const Way& way) {
        return way.from == claim.subject && way.direction == claim.claim->word;
      });
    }
  }

 private:
  struct Side {
    std::string room;
    std::string direction;  // From the room to the door.
    Words at;
  };

  Way* Find(const std::string& from, const std::string& to) {
    const auto found = std::ranges::find_if(
        story_.ways, [&](const Way& way) { return way.from == from && way.to == to; });
    return found == story_.ways.end() ? nullptr : &*found;
  }

  const Way* Exit(const std::string& from, const std::string& direction) const {
    const auto found = std::ranges::find_if(story_.ways, [&](const Way& way) {
      return way.from == from && way.direction == direction && !direction.empty();
    });
    return found == story_.ways.end() ? nullptr : &*found;
  }

  void Join(const Way& way, Words at) {
    if (const Way* other = Exit(way.from, way.direction); other != nullptr && other->to != way.to) {
      story_.faults.Fail(
          at, absl::StrCat("the way ", way.direction, " from ", story_.The(way.from), " leads to ",
                           story_.The(other->to), " already; choose another direction"));
    } else if (Way* known = Find(way.from, way.to); known == nullptr) {
      story_.ways.push_back(way);
    } else if (!known->door.empty() && !way.door.empty()) {
      story_.faults.Fail(at, absl::StrCat(story_.The(known->door),
                                          " is between these rooms already; keep one door"));
    } else {
      if (known->direction.empty()) known->direction = way.direction;
      if (known->door.empty()) known->door = way.door;
    }
  }

  void HangDoor(const std::string& door) {
    std::vector<Side> sides;
    for (const Side& side : sides_[door]) {
      const auto known = std::ranges::find(sides, side.room, &Side::room);
      if (known == sides.end()) {
        sides.push_back(side);
      } else if (known->direction.empty()) {
        *known = side;
      }
    }
    if (sides.size() != 2) {
      story_.faults.Fail(sides.empty() ? story_.At(door).source : sides.back().at,
                         absl::StrCat(story_.The(door), " has ", Counted(sides.size(), "room"),
                                      " beside it, and a door needs two; write \"It is east of the "
                                      "Hall and west of the Pantry.\""));
      return;
    }
    for (const size_t i : {0, 1}) {
      const Side& far = sides[1 - i];
      const std::string& own = sides[i].direction;
      Join({sides[i].room, far.room, own.empty() ? Opposite(far.direction) : own, door},
           sides[i].at);
    }
  }

  Story& story_;
  std::map<std::string, std::vector<Side>> sides_;
};

void CheckNesting(Story& story) {
  for (Thing& thing : story.things) {
    const Thing* outer = &thing;
    for (int depth = 0; depth < kMaxNesting && !outer->holder.empty(); ++depth)
      outer = &story.At(outer->holder);
    if (outer->holder.empty()) continue;
    story.faults.Fail(thing.source,
                      absl::StrCat(story.The(thing.name), " is inside itself, or over ",
                                   kMaxNesting, " things deep; put one of them in a room"));
    thing.holder = thing.relation = "";
  }
}

}  // namespace

void PlaceThings(const std::vector<SettledClaim>& claims, Story& story) {
  MapMaker map(story);
  std::vector<const SettledClaim*> beside;
  for (const SettledClaim& claim : claims) {
    if (claim.type >= Type::kIn && claim.type <= Type::kHiddenBy) Place(claim, story);
    if (claim.type == Type::kUnlocks)
      story.facts.push_back({"unlocks", {claim.subject, claim.object}});
  }
  for (const SettledClaim& claim : claims) {
    if (claim.type != Type::kBearing) continue;
    if (story.At(claim.object).holder.empty()) {
      map.Add(claim);
    } else {
      beside.push_back(&claim);
    }
  }
  map.Finish(claims);
  CheckNesting(story);
  // "The portrait is above the fireplace" is in the fireplace's room.
  for (const SettledClaim* claim : beside) {
    const std::string room = RoomOf(claim->object, story);
    if (!room.empty() && story.At(claim->subject).holder.empty()) Put(*claim, "at", room, story);
  }
  const Names rooms = story.AllOf(kRoom);
  if (rooms.empty()) {
    if (!story.faults.failed())
      story.faults.Fail(
          {}, "the story has no room; start with a sentence such as \"The Hall is a room.\"");
    return;
  }
  for (Thing& thing : story.things) {
    if (!story.IsA(thing.name, kPerson)) continue;
    // One who sits on a sofa is in its room.
    std::string room = RoomOf(thing.name, story);
    if (room.empty() && thing.name == story.player) room = rooms[0];
    thing.holder = room;
    thing.relation = room.empty() ? "" : "at";
  }
  if (story.Find(story.player) != nullptr && !story.IsA(story.player, kPerson))
    story.faults.Fail(story.At(story.player).source,
                      "the player must be a person; give this another name");
}

}  // namespace diorama::sentences
