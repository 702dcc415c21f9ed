#include "services/assets/pack/pack_reading.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/words.h"
#include "glm/exponential.hpp"

namespace diorama::assets {
namespace {

using Stored = v1::StoredModel;

// Metres.
constexpr glm::vec3 kPerson(0.6F, 1.75F, 0.35F);
constexpr float kWallHeight = 2.7F;
constexpr float kDoorHeight = 2.05F;

// Fewer kinds of things than this say too little of a scale.
constexpr size_t kLeastKinds = 4;
// Scales are natural logarithms. Most of a pack is within the first of its own, and a model beyond
// the second was saved in other units.
constexpr float kOneScale = 0.6F;
constexpr float kOtherScale = 2.1F;
constexpr float kLeastShareInScale = 0.6F;
// A pack this near to real size, in some unit, is taken to be so.
constexpr float kRealSize = 0.14F;

// What a way of facing needs to beat the pack's own, and to beat +Z for a model that comes alone.
constexpr float kUsualFront = 0.55F;
constexpr float kLoneFront = 0.9F;

bool Participates(const PackMember& member) {
  const Description& said = member.description;
  return member.survey && said.prefab.empty() && !said.size && !said.fits_alone;
}

Up UpOf(const PackMember& member) {
  return member.survey->has_axes ? Up::kY : member.description.up.value_or(member.survey->usual_up);
}

float UnitOf(const PackMember& member) {
  return member.description.metres_per_unit.value_or(member.survey->stated_unit.value_or(1));
}

// Upright, and in metres if the file or the user says what those are.
glm::vec3 SizeOf(const PackMember& member) {
  const glm::vec3 size = glm::max(member.survey->box.size() * UnitOf(member), 1e-7F);
  return UpOf(member) == Up::kZ ? glm::vec3(size.x, size.z, size.y) : size;
}

void Identify(const Namer& namer, const ReadName& name, std::optional<float> scale,
              PackMember& member, Identity& identity) {
  const Description& said = member.description;
  if (member.is_named) {
    identity = {.names = said.names, .thing = namer.Find(said.names)};
    // A "red office chair" should be chosen wherever an office chair is, and a couch for a sofa.
    if (identity.thing != nullptr) AddName(identity.names, identity.thing->name);
  }
  if (!member.survey) return;
  const Looks looks{said.size.value_or(SizeOf(member) * scale.value_or(1)),
                    scale.has_value() || said.size.has_value(), member.survey->is_rigged,
                    member.survey->walks};
  Identity found = namer.Identify(name, looks);
  if (!member.is_named) {
    identity = std::move(found);
  } else {
    identity.words = std::move(found.words);
    if (found.role == Stored::FIGURE && looks.walks) identity.role = found.role;
  }
  identity.role = said.role.value_or(identity.role);
}

// The scale that would give it a typical size, and how much that counts.
struct Vote {
  float scale = 0;
  float weight = 0;
  std::string kind;
};

Vote VoteOf(const PackMember& member, const Identity& identity) {
  const glm::vec3 own = SizeOf(member);
  const auto by_height = [&](float height, float weight) {
    return Vote{std::log(height / own.y), weight, Stored::Role_Name(identity.role)};
  };
  if (identity.role == Stored::FIGURE && identity.thing == nullptr) return by_height(kPerson.y, 1);
  if (identity.role == Stored::DOOR) return by_height(kDoorHeight, 1);
  if (identity.role >= Stored::WALL && identity.role <= Stored::WINDOW) {
    return by_height(kWallHeight, 0.5F);
  }
  if (identity.thing == nullptr) return {};
  // Heights decide how things suit each other, so they count double; a thin side not at all.
  const auto sides = [](glm::vec3 size) {
    return glm::vec3(size.y, std::max(size.x, size.z), std::min(size.x, size.z));
  };
  const glm::vec3 typical = sides(identity.thing->size);
  const glm::vec3 ratios = glm::log(typical / sides(own));
  glm::vec3 weights(identity.role == Stored::DRESSED ? 0 : 2, 1, 1);
  for (int i = 0; i < 3; ++i) weights[i] *= typical[i] * 8 < Longest(typical) ? 0 : 1;
  const float sum = weights.x + weights.y + weights.z;
  if (sum == 0) return {};
  // Artists enlarge small things, so that they can be seen.
  return {glm::dot(ratios, weights) / sum, std::min(Longest(typical), 1.0F), identity.thing->name};
}

// Each kind of thing counts the more for having many models, but not in proportion.
std::optional<float> AgreedScale(std::vector<Vote> votes) {
  std::erase_if(votes, [](const Vote& vote) { return vote.weight == 0; });
  std::map<std::string, float> kinds;
  for (const Vote& vote : votes) ++kinds[vote.kind];
  if (kinds.size() < kLeastKinds) return std::nullopt;
  float all = 0;
  for (Vote& vote : votes) all += vote.weight /= std::sqrt(kinds[vote.kind]);
  std::ranges::stable_sort(votes, {}, &Vote::scale);
  float median = 0;
  for (float below = 0; const Vote& vote : votes) {
    median = vote.scale;
    below += vote.weight;
    if (below >= all / 2) break;
  }
  float near = 0;
  float sum = 0;
  for (const Vote& vote : votes) {
    if (std::abs(vote.scale - median) > kOneScale) continue;
    near += vote.weight;
    sum += vote.weight * vote.scale;
  }
  if (near < kLeastShareInScale * all) return std::nullopt;
  const float scale = std::exp(sum / near);
  for (const Unit& unit : kUnits) {
    // Feet are too near the scales that artists choose.
    if (unit.metres != 0.3048F && std::abs(std::log(scale / unit.metres)) < kRealSize) {
      return unit.metres;
    }
  }
  const float step = std::pow(10.0F, std::floor(std::log10(scale)) - 2);
  return std::round(scale / step) * step;
}

// Files that do not say which way is up were all saved alike.
void AgreeOnUp(const std::vector<Identity>& identities, std::vector<PackMember>& members) {
  std::map<Up, std::array<int, 2>> votes;  // By what is usual for their format.
  const auto is_open = [](const PackMember& it) {
    return Participates(it) && !it.survey->has_axes && !it.description.up;
  };
  for (size_t i = 0; i < members.size(); ++i) {
    if (!is_open(members[i]) || identities[i].thing == nullptr) continue;
    const Survey& survey = *members[i].survey;
    const Up up =
        survey.rests_as_usual
            ? survey.usual_up
            : DetectFrame(survey.box.size(), survey.usual_up, {}, identities[i].thing->size).up;
    ++votes[survey.usual_up][static_cast<size_t>(up)];
  }
  for (PackMember& member : members) {
    if (!is_open(member)) continue;
    const auto [y, z] = votes[member.survey->usual_up];
    if (std::max(y, z) >= 2 * std::min(y, z) + static_cast<int>(kLeastKinds)) {
      member.description.up = y > z ? Up::kY : Up::kZ;
    }
  }
}

// How well each way of facing suits its shape. Only those that have a front vote on the pack's.
ByFacing FacingMerits(const PackMember& member, const Identity& identity) {
  const KnownThing* thing = identity.thing;
  const bool is_panel = identity.role >= Stored::WALL && identity.role != Stored::FLOOR;
  ByFacing merits{};
  if (identity.role == Stored::FIGURE || (thing == nullptr && !is_panel)) return merits;
  const glm::vec3 own = SizeOf(member);
  const float typical = is_panel ? 2 : std::log(thing->size.x / thing->size.z);
  const float aspect =
      std::clamp(typical, -1.0F, 1.0F) * std::clamp(std::log(own.x / own.z), -1.0F, 1.0F);
  const FrontSigns& signs = member.survey->fronts[static_cast<size_t>(UpOf(member))];
  const bool has_front = !is_panel && (thing->has_front || thing->is_hung);
  for (size_t facing = 0; facing < 4; ++facing) {
    merits[facing] = (facing % 2 == 0 ? aspect : -aspect) * (is_panel ? 2 : 1);
    if (!has_front) continue;
    // What lies on a dressed thing may be anywhere, and a small offset is only a handle's.
    const float rise =
        identity.role == Stored::DRESSED || thing->is_hung ? 0 : signs.back_rises[facing];
    merits[facing] += (std::abs(rise) > 0.25F ? 1.5F * rise : 0) + 0.6F * signs.has_detail[facing];
  }
  return merits;
}

void FindFronts(const std::vector<Identity>& identities, bool is_pack,
                std::vector<PackMember>& members) {
  const auto is_open = [](const PackMember& it) {
    // Where up is still to be detected, so are its sides.
    return it.survey && it.description.prefab.empty() && !it.description.turn &&
           !it.description.size &&
           (it.survey->has_axes || it.description.up || it.survey->rests_as_usual);
  };
  const auto best = [](const ByFacing& merits) {
    return std::ranges::max_element(merits) - merits.begin();
  };
  ByFacing all = {kUsualFront};
  for (size_t i = 0; i < members.size() && is_pack; ++i) {
    if (!is_open(members[i])) continue;
    const ByFacing merits = FacingMerits(members[i], identities[i]);
    for (size_t facing = 0; facing < 4; ++facing) all[facing] += merits[facing];
  }
  for (size_t i = 0; i < members.size(); ++i) {
    if (!is_open(members[i])) continue;
    ByFacing merits = FacingMerits(members[i], identities[i]);
    merits[identities[i].role == Stored::FIGURE ? 0 : best(all)] +=
        is_pack ? kUsualFront : kLoneFront;
    members[i].description.turn = 90.0F * static_cast<float>(best(merits));
  }
}

}  // namespace

std::optional<float> ReadTogether(const Namer& namer, std::vector<PackMember>& members) {
  std::vector<std::string> paths;
  for (const PackMember& member : members) paths.push_back(member.path);
  const std::vector<ReadName> names = namer.Read(paths);
  std::vector<Identity> identities(members.size());
  std::optional<float> scale;
  const auto own_scale = [&](const PackMember& member) {
    return member.description.metres_per_unit ? 1 : *scale;
  };
  const auto identify_all = [&] {
    for (size_t i = 0; i < members.size(); ++i) {
      PackMember& member = members[i];
      Identify(namer, names[i], member.in_scale ? std::optional(own_scale(member)) : std::nullopt,
               member, identities[i]);
    }
  };
  identify_all();
  AgreeOnUp(identities, members);
  // Names give a scale, sizes at that scale give better names, and those a better scale.
  for (int round = 0; round < 2; ++round) {
    std::vector<Vote> votes(members.size());
    std::array<std::vector<Vote>, 2> by_units;  // Those whose units the user left open, and gave.
    for (size_t i = 0; i < members.size(); ++i) {
      if (!Participates(members[i])) continue;
      votes[i] = VoteOf(members[i], identities[i]);
      by_units[members[i].description.metres_per_unit ? 1 : 0].push_back(votes[i]);
    }
    scale = AgreedScale(by_units[0]);
    const std::optional<float> given = AgreedScale(by_units[1]);
    const bool is_given = given && std::abs(std::log(*given)) < kOneScale;
    for (size_t i = 0; i < members.size(); ++i) {
      PackMember& member = members[i];
      member.in_scale =
          Participates(member) && (scale || (is_given && member.description.metres_per_unit));
      if (!member.in_scale) continue;
      const float length = Longest(SizeOf(member)) * own_scale(member);
      member.in_scale = votes[i].weight > 0
                            ? std::abs(votes[i].scale - std::log(own_scale(member))) < kOtherScale
                            : length > 0.02F && length < 30;
    }
    identify_all();
  }
  const bool is_pack = std::ranges::any_of(members, &PackMember::in_scale);
  FindFronts(identities, is_pack, members);
  for (size_t i = 0; i < members.size(); ++i) {
    PackMember& member = members[i];
    Identity& identity = identities[i];
    Description& description = member.description;
    if (!identity.names.empty()) description.names = std::move(identity.names);
    description.role = identity.role;
    member.thing = identity.thing;
    member.words = std::move(identity.words);
    if (member.thing != nullptr) member.typical = member.thing->size;
    if (member.in_scale) {
      description.metres_per_unit = UnitOf(member) * own_scale(member);
      if (!member.survey->has_axes) description.up = UpOf(member);
    } else if (description.size) {
      // It was corrected to suit the others.
      member.in_scale = is_pack && !description.fits_alone;
    } else if (Participates(member) && !description.metres_per_unit && member.thing == nullptr) {
      // A figure or a wall that comes alone has a usual height.
      const Vote vote = VoteOf(member, identity);
      if (vote.weight > 0 && std::abs(vote.scale) > kOneScale / 2) {
        description.metres_per_unit = UnitOf(member) * std::exp(vote.scale);
      }
    }
  }
  return scale;
}

}  // namespace diorama::assets
