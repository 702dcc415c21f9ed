#include "services/assets/finish/repaint.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "common/mesh/colour.h"
#include "common/mesh/decimation/decimation.h"
#include "common/random.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/assets/finish/stuffs.h"
#include "services/assets/geometry/bodies.h"

namespace diorama::assets {
namespace {

// Shares of a model's area. With so much of a colour, anyone would call it that colour.
constexpr float kMainShare = 0.34F;
// With so much of a stuff, it is made of that already.
constexpr float kMadeOfShare = 0.1F;
// How far a wood goes toward the room's. Mahogany must stay dark, and birch pale.
constexpr float kWoodPull = 0.22F;
// More colours of one role are goods on show, such as a rail of clothes.
constexpr size_t kMostFamilies = 3;

// Parts that differ only in light and shade.
struct Family {
  std::vector<size_t> parts;  // The largest first.
  float area = 0;
};

struct Survey {
  std::vector<glm::vec3> colours;  // For each part.
  std::vector<Family> families;    // The largest first.
  float area = 0;

  // How much lighter a part is than the largest of its family.
  float Shade(const Family& family, size_t part) const {
    return (Longest(colours[part]) + 0.02F) / (Longest(colours[family.parts.front()]) + 0.02F);
  }
};

// With `roles_only`, parts that have no role are in no family.
Survey TakeSurvey(const Mesh& mesh, bool roles_only) {
  Survey survey{std::vector<glm::vec3>(mesh.parts.size())};
  std::vector<std::pair<float, size_t>> by_area;
  for (size_t part = 0; part < mesh.parts.size(); ++part) {
    if (roles_only && RoleOf(mesh.parts[part].material).empty()) continue;
    survey.colours[part] = ColourOf(mesh.parts[part]);
    by_area.emplace_back(-SurfaceArea(mesh.parts[part]), part);
  }
  std::ranges::sort(by_area);
  const auto hue = [&](size_t part) {
    return (survey.colours[part] + 0.02F) / (Longest(survey.colours[part]) + 0.02F);
  };
  for (const auto& entry : by_area) {
    const size_t part = entry.second;
    auto family = std::ranges::find_if(survey.families, [&](const Family& other) {
      const Material& theirs = mesh.parts[other.parts.front()].material;
      const Material& own = mesh.parts[part].material;
      const float shade = survey.Shade(other, part);
      return RoleOf(own) == RoleOf(theirs) && (own.colour.a < 1) == (theirs.colour.a < 1) &&
             (own.name == theirs.name || own.texture == theirs.texture) &&
             glm::distance(hue(part), hue(other.parts.front())) < 0.06F && shade > 0.55F &&
             shade < 1.5F;
    });
    if (family == survey.families.end()) family = survey.families.emplace(family);
    family->parts.push_back(part);
    family->area -= entry.first;
    survey.area -= entry.first;
  }
  std::ranges::stable_sort(survey.families, std::greater(), &Family::area);
  return survey;
}

void ApplyPalette(const Finish& finish, Mesh& mesh) {
  const Survey survey = TakeSurvey(mesh, true);
  std::map<std::string, std::vector<const Family*>> by_role;
  for (const Family& family : survey.families) {
    by_role[std::string(RoleOf(mesh.parts[family.parts.front()].material))].push_back(&family);
  }
  const auto paint = [&](const char* role, const std::array<Colour, kMostFamilies>& colours) {
    const std::vector<const Family*>& families = by_role[role];
    for (size_t i = 0; i < families.size() && families.size() <= kMostFamilies; ++i) {
      const Colour& colour = colours[i];
      if (!colour) continue;
      for (const size_t part : families[i]->parts) {
        SetColour(glm::min(*colour * survey.Shade(*families[i], part), 1.0F), mesh.parts[part]);
      }
    }
  };
  paint("cloth", {finish.cloth, finish.other_cloth});
  paint("accent", {finish.accent});
  paint("paint", {finish.paint});
  if (!finish.wood) return;
  for (const Family* family : by_role["wood"]) {
    for (const size_t part : family->parts) {
      const glm::vec3 tone = glm::min(*finish.wood * survey.Shade(*family, part), 1.0F);
      SetColour(glm::mix(survey.colours[part], tone, kWoodPull), mesh.parts[part]);
    }
  }
}

// Whether a material's name has one of these in it. Library models' names are only hints.
bool IsNamed(const Material& material, std::initializer_list<std::string_view> words) {
  const std::string name = NormalizeName(material.name);
  return std::ranges::any_of(words, [&](auto word) { return name.find(word) != name.npos; });
}

bool IsSoft(const Material& material) {
  return IsNamed(material, {"fabric", "cloth", "velvet", "leather", "cushion", "stencil"});
}

// A leg or foot, or a small fitting such as a handle.
bool IsTrim(const Body& body, const Material& material, glm::vec3 whole) {
  const glm::vec3 size = body.box.size();
  const float across = std::max(size.x, size.z);
  const bool stands = body.box.low.y < 0.02F * whole.y;
  if (stands && across < std::min(0.14F, 0.25F * std::max(whole.x, whole.z))) return true;
  return material.metallic > 0 && Longest(size) < 0.25F * Longest(whole);
}

// The slab on a table or a chest of drawers.
bool IsTop(const Body& body, glm::vec3 whole) {
  const glm::vec3 size = body.box.size();
  return body.box.high.y > 0.95F * whole.y && size.y < 0.2F * whole.y &&
         size.x * size.z > 0.6F * whole.x * whole.z;
}

// How much a square metre of this part decides what the thing is called. 0 if it must stay.
float Prominence(const MeshPart& part, const Finish& finish, const Stuff* stuff) {
  const Material& material = part.material;
  if (IsNamed(material, {"leaf", "leaves", "foliage"})) {
    const glm::vec3 colour = finish.colour.value_or(glm::vec3(0));
    return stuff == nullptr && colour.g > 1.1F * std::max(colour.r, colour.b) ? 5 : 0;
  }
  if (KindOf(material) == "picture") {
    // A rug's pattern is its colour; a painting's or a screen's is not.
    return !part.normals.empty() && part.normals.front().y > 0.9F && stuff == nullptr ? 5 : 0;
  }
  if (IsNamed(material, {"soil", "stencil", "mirror"}) || material.name == "light") return 0;
  float weight = 1;
  if (RoleOf(material) == "cloth" || RoleOf(material) == "paint") weight = 4;
  if (RoleOf(material).empty() && IsNamed(material, {"fabric", "paper", "rubber"})) weight = 0.4F;
  if (material.metallic > 0) weight = 0.6F;
  if (material.colour.a < 1 || KindOf(material) == "food") weight = 0.1F;
  if (KindOf(material) == "petal" && stuff == nullptr) weight = 20;
  if (stuff == nullptr) return weight;
  if (KindOf(material) == stuff->kind) return 50;
  return IsSoft(material) == (stuff->use == Stuff::Use::kCover) ? weight : weight / 50;
}

// What a body gets, and how much lighter it is than the rest.
struct Coat {
  bool colour = false;
  bool stuff = false;
  float shade = 1;
};

class MainParts {
 public:
  MainParts(const Finish& finish, const Mesh& mesh, const std::vector<Body>& bodies)
      : mesh_(mesh),
        bodies_(bodies),
        whole_(BoxAround(mesh).size()),
        survey_(TakeSurvey(mesh, false)),
        coats_(bodies.size()) {
    const Stuff* stuff = FindStuff(finish.material);
    const auto weight = [&](const Family& family) {
      return family.area * Prominence(mesh.parts[family.parts.front()], finish, stuff);
    };
    std::erase_if(survey_.families, [&](const Family& family) { return weight(family) == 0; });
    std::ranges::stable_sort(survey_.families, std::greater(), weight);
    if (stuff != nullptr && !survey_.families.empty()) LayStuff(*stuff);
    // Legs and handles too, where there is little else.
    for (const bool with_trim : {false, true}) {
      for (const Family& family : survey_.families) {
        if (coloured_ >= kMainShare * survey_.area) break;
        Cover(family, with_trim, false);
      }
    }
  }

  // One for each body.
  const std::vector<Coat>& coats() const { return coats_; }

 private:
  const Material& MaterialOf(const Family& family) const {
    return mesh_.parts[family.parts.front()].material;
  }

  void Cover(size_t body, bool with_stuff, float shade) {
    if (!coats_[body].colour) coloured_ += bodies_[body].area;
    // A darker shade of white would be grey.
    coats_[body] = {true, with_stuff || coats_[body].stuff, std::clamp(shade, 0.94F, 1.03F)};
  }

  void Cover(const Family& family, bool with_trim, bool with_stuff) {
    for (size_t i = 0; i < bodies_.size(); ++i) {
      const size_t part = bodies_[i].part;
      if (std::ranges::count(family.parts, part) == 0) continue;
      if (!with_trim && IsTrim(bodies_[i], mesh_.parts[part].material, whole_)) continue;
      Cover(i, with_stuff, survey_.Shade(family, part));
    }
  }

  void LayStuff(const Stuff& stuff) {
    const Family& first = survey_.families.front();
    const bool is_frame = stuff.use == Stuff::Use::kFrame;
    if (KindOf(MaterialOf(first)) == stuff.kind && first.area > kMadeOfShare * survey_.area) {
      // Metals differ in colour alone.
      return Cover(first, is_frame, stuff.name != stuff.kind);
    }
    for (size_t i = 0; i < bodies_.size() && stuff.use == Stuff::Use::kTop; ++i) {
      if (IsTop(bodies_[i], whole_)) Cover(i, true, 1);
    }
    if (coloured_ > 0) return;
    for (const Family& family : survey_.families) {
      if (IsSoft(MaterialOf(family)) != IsSoft(MaterialOf(first))) continue;
      // Nobody puts a metal seat on wooden legs.
      Cover(family, is_frame, true);
      if (coloured_ >= kMainShare * survey_.area) break;
    }
  }

  const Mesh& mesh_;
  const std::vector<Body>& bodies_;
  glm::vec3 whole_;
  Survey survey_;
  std::vector<Coat> coats_;
  float coloured_ = 0;  // m².
};

void ApplyAttributes(const Finish& finish, Mesh& mesh) {
  const std::vector<Body> bodies = FindBodies(mesh);
  const MainParts main(finish, mesh, bodies);
  std::map<std::tuple<size_t, bool, bool, float>, std::vector<uint32_t>> groups;
  for (size_t i = 0; i < bodies.size(); ++i) {
    const Coat& coat = main.coats()[i];
    std::vector<uint32_t>& indices = groups[{bodies[i].part, coat.colour, coat.stuff, coat.shade}];
    indices.insert(indices.end(), bodies[i].indices.begin(), bodies[i].indices.end());
  }
  const float repeat = std::clamp(Longest(BoxAround(mesh).size()) / 6, 0.03F, 0.22F);
  Mesh repainted;
  for (const auto& [key, indices] : groups) {
    const auto [from, is_main, has_stuff, shade] = key;
    MeshPart& part = repainted.parts.emplace_back(CutOut(mesh.parts[from], indices));
    if (has_stuff) SetStuff(*FindStuff(finish.material), part);
    if (is_main && finish.colour) {
      SetColour(glm::min(*finish.colour * shade, 1.0F), part);
      part.material.colour.a = std::max(part.material.colour.a, 0.6F);
      part.material.metallic = std::min(part.material.metallic, 0.4F);
    }
    if (is_main && !finish.pattern.empty()) SetPattern(finish.pattern, repeat, part);
  }
  mesh.parts = std::move(repainted.parts);
}

// 0 to 1, and the same within a hand's breadth.
float Blotch(glm::vec3 at) {
  constexpr float kBlotchMetres = 0.14F;
  const glm::ivec3 cell(glm::floor(at / kBlotchMetres + 0.37F));
  return static_cast<float>(Random(cell.x + 1000 * cell.y, cell.z).Fraction());
}

// Colours fade toward dust, and grime gathers in patches and near the floor.
void ApplyWear(const Finish& finish, Mesh& mesh) {
  constexpr glm::vec3 kDust(0.27F, 0.245F, 0.2F);  // Linear.
  constexpr glm::vec3 kGrime(0.42F, 0.35F, 0.26F);
  constexpr int kStainedWear = 5;
  const float wear = static_cast<float>(finish.wear) / 10;
  // Slight wear is only a loss of shine. A colour that was asked for must still be told.
  const float dust = wear * wear * (finish.colour ? 0.06F : 0.34F);
  for (MeshPart& part : mesh.parts) {
    Material& material = part.material;
    glm::vec3 colour(material.colour);
    if (IsNamed(material, {"leaf", "leaves", "foliage"})) {
      colour = glm::mix(colour, glm::vec3(0.2F, 0.12F, 0.03F), dust * 2.4F);
    }
    const float alpha = material.colour.a;
    material.colour = {glm::mix(colour, kDust, dust) * (1 - dust / 2),
                       std::min(alpha + dust, 1.0F)};
    if (alpha < 1) material.colour.a = std::min(material.colour.a, std::max(alpha, 0.9F));
    material.roughness = glm::mix(material.roughness, 1.0F, wear * 0.7F);
    material.metallic *= 1 - wear * 0.7F;
    material.emission *= 1 - wear * wear * 0.6F;
    if (finish.wear < kStainedWear) continue;
    part.colours.resize(part.positions.size(), glm::vec3(1));
    for (size_t i = 0; i < part.positions.size(); ++i) {
      const glm::vec3 at = part.positions[i];
      const float blotch = Blotch(at);
      const float up = part.normals.empty() ? 0 : std::max(part.normals[i].y, 0.0F);
      const float grime = blotch * blotch * (0.9F - 0.3F * up) + std::max(0.3F - at.y, 0.0F);
      part.colours[i] *= glm::mix(glm::vec3(1), kGrime, std::min(grime, 1.0F) * wear);
    }
  }
}

}  // namespace

void Repaint(const Finish& finish, Mesh& mesh) {
  if (finish.cloth || finish.accent || finish.paint || finish.wood) ApplyPalette(finish, mesh);
  if (finish.colour || !finish.material.empty() || !finish.pattern.empty()) {
    ApplyAttributes(finish, mesh);
  }
  if (finish.wear > 0) ApplyWear(finish, mesh);
}

std::string RolesIn(const Mesh& mesh) {
  std::string roles;
  for (const std::string_view role : kRoles) {
    const auto has_it = [&](const MeshPart& part) { return RoleOf(part.material) == role; };
    if (std::ranges::any_of(mesh.parts, has_it)) roles.append(role).append(" ");
  }
  return roles;
}

}  // namespace diorama::assets
