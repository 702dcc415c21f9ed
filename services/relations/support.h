// What can carry what, by the things' sizes and by where the facts have them rest.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/relations/questions/topics.h"
#include "services/relations/relate.h"

namespace diorama::relations {

struct Body {
  facts::Size size;  // All 0 if unknown.
  // What the facts have it rest on, or be fixed to.
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
};

using Bodies = absl::flat_hash_map<std::string, Body>;  // By name.

Bodies BodiesOf(const std::vector<Topic>& things, const std::vector<Relation>& priors);

inline double Footprint(const facts::Size& size) { return size.width * size.depth; }

// Whether it could be picked up.
bool IsHandy(const facts::Size& size);

// Whether `upper` is small enough to rest on `lower`. Things of unknown size are.
bool FitsOn(const facts::Size& upper, const facts::Size& lower);

// False if `relation` would hang or stack a thing where nothing could hold it. Its things are among
// `bodies`.
bool CanBe(const Claim& relation, const Bodies& bodies);

}  // namespace diorama::relations
