// The things that stand on open ground, and the rules for where one may.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "diorama/v1/placer.pb.h"
#include "services/placer/outdoors/patterns.h"

namespace diorama::placer::outdoors {

inline constexpr int kMostThings = 90'000;

// One thing, placed or about to be.
struct Standing {
  // The pieces of a closed ring, and what is built into the land, may meet one another.
  enum Setting { kFree, kInRing, kEmbedded };

  const v1::Thing* thing = nullptr;
  const v1::Model* model = nullptr;    // Null for a bare box.
  const v1::Object* object = nullptr;  // The caller's or a description's, if it is one.
  std::string id;
  Footprint area;
  double height = 0;
  double scale = 1;
  bool wild = false;
  bool soft = false;
  bool floats = false;
  // It is part of the view, and nobody need get to it.
  bool distant = false;
  Setting setting = kFree;
  bool broken = false;
  bool is_required = false;  // Its loss is reported.
  int group = -1;
  int host = -1;         // What it rests on.
  double lift = 0;       // Over its host's base.
  int owner = -1;        // What it was counted for.
  std::string left_out;  // Why, if it has lost its place.

  bool is_prop() const { return object != nullptr && object->has_prop(); }

  // What it takes at a walker's height. A tree whose facts give the elevation of its crown takes
  // only its trunk.
  Footprint Stand() const;
  double Clearance() const { return wild ? scale * thing->traits().elevation() : 0; }
};

// Whether it may stand as it is placed. `spot` is what the pattern says of that place.
bool Fits(const Standing& one, const Spot& spot, const Works& works);

Obstacle ObstacleOf(const Standing& one);
// Whether the two are in each other's way. Made things of different groups leave a way between
// them.
bool Clashes(const Standing& one, const Obstacle& other);

// Marks where it stops a walker.
void Block(const Standing& one, Ground& ground);

// Takes its ground, and levels that under what is made.
void Occupy(const Standing& one, Works& works);

// The node before each that a walker gets to, by the ways as far as can be. -1 for the rest.
std::vector<int> WalkFrom(int start, const Ground& ground);

// Leaves out each made thing that a walker cannot get to from the entrance, and keeps the way to
// each of the others clear of what grows later.
void KeepInReach(std::deque<Standing>& things, Works& works);

struct Rest {
  double y = 0;
  const char* support = "terrain";
};
// Where it rests on the finished ground. Nothing if that is too uneven.
std::optional<Rest> RestOf(const Standing& one, const HeightField& field, const Ground& ground);

}  // namespace diorama::placer::outdoors
