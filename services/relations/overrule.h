// How what the crowd has accepted changes what starter facts say of one room.
#pragma once

#include <string>
#include <vector>

#include "services/relations/consensus/claim.h"
#include "services/relations/questions/topics.h"
#include "services/relations/relate.h"
#include "services/relations/support.h"

namespace diorama::relations {

inline constexpr char kCrowdSource[] = "crowd";

struct SourcedClaim {
  Claim claim;
  std::string source = kCrowdSource;
};

struct Overruled {
  // The claims' relations first.
  std::vector<Relation> relations;
  // As CrowdBacking in scene.proto.
  int pairs = 0;
  int backed_pairs = 0;
};

// Whether players can confirm or refute it: they are not asked about facing, doors or windows.
bool IsAskable(const Relation& relation);

// Whether scenes of `place` can follow `claim`, by what `facts` know of its things.
bool IsPossible(const facts::Facts& facts, const std::string& place, const Claim& claim);

// Whether scenes of `place` follow `claim` with no vote for it.
bool FactsSay(const facts::Facts& facts, const std::string& place, const Claim& claim);

// `priors` as `claims` amend them. A name in a claim stands for the thing of that name, or if there
// is none, for all things of that kind. Of claims that contradict each other, the one that names
// its things more closely wins, and then the earlier. What cannot be is passed over.
Overruled Overrule(const std::vector<Relation>& priors, const std::vector<Topic>& things,
                   const std::vector<SourcedClaim>& claims);

}  // namespace diorama::relations
