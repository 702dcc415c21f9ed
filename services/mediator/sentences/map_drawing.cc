#include <algorithm>
#include <map>
#include <set>

#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/staging_writer.h"

namespace diorama::sentences {
namespace {

using Cell = std::pair<int, int>;  // East and south.

// What is above is drawn to the northeast, as on a player's own map.
Cell StepOf(const std::string& direction) {
  const auto has = [&](const char* part) {
    return direction.find(part) != std::string::npos ? 1 : 0;
  };
  if (direction == "up" || direction == "down")
    return direction == "up" ? Cell{1, -1} : Cell{-1, 1};
  const Cell step = {has("east") - has("west"), has("south") - has("north")};
  return step == Cell{} ? Cell{1, 0} : step;
}

Cell NearestFree(Cell wanted, const std::set<Cell>& taken) {
  for (int reach = 0;; ++reach) {
    for (int south = -reach; south <= reach; ++south) {
      for (const int side : {1, -1}) {
        const Cell cell = {wanted.first + side * (reach - std::abs(south)), wanted.second + south};
        if (!taken.contains(cell)) return cell;
      }
    }
  }
}

std::map<std::string, Cell> LayOut(const Story& story, const Names& rooms) {
  std::map<std::string, Cell> cells;
  std::set<Cell> taken;
  const auto is_compass = [](const Way& way) {
    return way.direction.size() > 3 && way.direction != "down";
  };
  while (cells.size() < rooms.size()) {
    // The points of the compass have the first choice of cells.
    const Way* next = nullptr;
    for (const Way& way : story.ways) {
      if (cells.contains(way.from) == cells.contains(way.to)) continue;
      if (next == nullptr || (is_compass(way) && !is_compass(*next))) next = &way;
    }
    std::string room;
    Cell wanted;
    if (next == nullptr) {
      room = *std::ranges::find_if(rooms,
                                   [&](const std::string& one) { return !cells.contains(one); });
      wanted = {taken.empty() ? 0 : taken.rbegin()->first + 1, 0};
    } else {
      const bool is_forward = cells.contains(next->from);
      const Cell from = cells[is_forward ? next->from : next->to];
      const Cell step = StepOf(is_forward ? next->direction : Opposite(next->direction));
      room = is_forward ? next->to : next->from;
      wanted = {from.first + step.first, from.second + step.second};
    }
    taken.insert(cells[room] = NearestFree(wanted, taken));
  }
  return cells;
}

}  // namespace

v1::StoryMap DrawMap(const Story& story) {
  v1::StoryMap map;
  if (!story.kinds.contains(kRoom)) return map;
  const Names rooms = story.AllOf(kRoom);
  std::map<std::string, v1::StoryMap::Room*> drawn;
  const std::map<std::string, Cell> cells = LayOut(story, rooms);
  for (const std::string& name : rooms) {
    v1::StoryMap::Room& room = *(drawn[name] = map.add_rooms());
    const Thing& thing = story.At(name);
    room.set_name(name);
    room.set_text(thing.text);
    room.set_column(cells.at(name).first);
    room.set_row(cells.at(name).second);
    room.set_line(thing.source[0].start.line);
  }
  for (const Thing& thing : story.things) {
    const Thing* outer = &thing;
    for (size_t depth = 0;
         depth < story.things.size() && !(outer->holder.empty() && outer->hidden_by.empty());
         ++depth)
      outer = &story.At(outer->holder.empty() ? outer->hidden_by : outer->holder);
    if (outer == &thing || !drawn.contains(outer->name)) continue;
    v1::StoryMap::Room& room = *drawn[outer->name];
    if (thing.name == story.player) {
      room.set_start(true);
    } else {
      *(story.IsA(thing.name, kPerson) ? room.add_people() : room.add_things()) = thing.text;
    }
  }
  std::map<std::pair<std::string, std::string>, v1::StoryMap::Way*> joined;
  for (const Way& way : story.ways) {
    if (const auto back = joined.find({way.to, way.from}); back != joined.end())
      back->second->set_one_way(false);
    if (joined.contains({way.to, way.from}) || joined.contains({way.from, way.to})) continue;
    v1::StoryMap::Way& line = *(joined[{way.from, way.to}] = map.add_ways());
    line.set_from(way.from);
    line.set_to(way.to);
    line.set_direction(way.direction);
    line.set_one_way(true);
    if (!way.door.empty()) line.set_door(story.At(way.door).text);
    line.set_locked(way.later || (!way.door.empty() && story.At(way.door).Is("locked")));
  }
  return map;
}

}  // namespace diorama::sentences
