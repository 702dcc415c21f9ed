#include "services/renderer/shell/palette.h"

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>
#include <string_view>

#include "common/mesh/colour.h"
#include "common/parallel.h"
#include "glm/common.hpp"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kDarkWall = 0.32F;     // Of green. White joinery would glare on a darker one.
constexpr float kPaintedWood = 0.68F;  // Of blue. No bare wood is so pale.
constexpr float kWornBorder = 0.3F;    // With more wear, a clean border would look new.

bool OneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

Texture Finished(const Finish& finish, bool upright, float wear = 0) {
  std::string_view name = finish.material;
  if (name == "marble") name = "marble tiles";
  if (name == "stone") name = upright ? "masonry" : "flagstones";
  if (name == "tiles" && upright) name = "wall tiles";
  std::optional<Texture> texture = MakeWornTexture(name, finish.srgb, wear, upright);
  return texture ? *std::move(texture) : *MakeTexture(upright ? "paint" : "planks", finish.srgb);
}

bool IsIndustrial(const Finish& finish) {
  return OneOf(finish.material, {"concrete", "panels", "plate", "metal", "brushed", "rust"});
}

bool IsWooden(const Finish& finish) {
  return OneOf(finish.material,
               {"planks", "wood", "panelling", "logs", "timber frame", "weatherboard", "shingles"});
}

// Joinery matches the walls: oak with timber and stone, steel with concrete, and otherwise white.
Texture Trim(const Look& look) {
  if (look.trim) {
    const auto& [material, srgb] = *look.trim;
    if (OneOf(material, {"", "paint"})) return Plain("trim", srgb.value_or(Srgb(0xf1efe9)), 0.55F);
    const bool is_wood = OneOf(material, {"panelling", "planks", "parquet"});
    if (std::optional<Texture> own = MakeTexture(is_wood ? "wood" : material, srgb)) return *own;
  }
  const Finish& lower = look.dado.value_or(look.walls);
  if (OneOf(lower.material, {"panelling", "planks"})) {
    if (lower.srgb && lower.srgb->b > kPaintedWood) return Plain("trim", *lower.srgb, 0.55F);
    return *MakeTexture("wood", lower.srgb.value_or(Srgb(0x7a5233)) * 0.8F);
  }
  if (look.walls.material == "stone" || look.door == "plank") {
    return *MakeTexture("wood", Srgb(0x54402e));
  }
  if (OneOf(look.walls.material, {"concrete", "panels", "plate", "brick"})) {
    return Plain("trim", Srgb(0x474b52), 0.55F);
  }
  const glm::vec3 walls = look.walls.srgb.value_or(glm::vec3(1));
  if (walls.g < kDarkWall) return Plain("trim", walls * 0.6F, 0.55F);
  return Plain("trim", Srgb(0xf1efe9), 0.55F);
}

Texture Leaf(const Look& look) {
  if (look.door == "plank") return *MakeTexture("wood", Srgb(0x74522f));
  if (look.door == "metal" || look.door == "bars" ||
      (look.door == "glass" && IsIndustrial(look.walls)))
    return Plain("door", Srgb(0x6d7c88), 0.5F, 0.2F);
  if (look.door == "sliding") return Plain("door", Srgb(0xb7bec6), 0.45F, 0.3F);
  return *MakeTexture("wood", Srgb(0x9a6c42));
}

Texture Glass() {
  Texture glass = Plain("glass", Srgb(0xcfe4ea), 0.05F);
  glass.material.colour.a = 0.25F;
  return glass;
}

Texture Pane(const Look& look) {
  if (!OneOf(look.window, {"stained", "leaded", "stars"})) return Glass();
  Texture pane = *MakeTexture(look.window);
  pane.material.colour = {0.1F, 0.1F, 0.1F, 1};
  pane.material.emission = glm::vec3(look.window == "leaded" ? 0.6F : 0.8F);
  if (look.window != "stars" && look.time > Time::kDay) {
    pane.material.emission *= glm::mix(ViewOut(look.time, {0, 0.4F}), glm::vec3(1), 0.08F);
  }
  return pane;
}

}  // namespace

Texture Plain(const std::string& name, glm::vec3 srgb, float roughness, float metallic) {
  return {.material = {.name = name,
                       .colour = glm::vec4(SrgbToLinear(srgb), 1),
                       .metallic = metallic,
                       .roughness = roughness}};
}

Palette MakePalette(const Look& look, int threads) {
  const bool bare = OneOf(look.walls.material, {"stone", "concrete", "panels"});
  Palette palette{
      .look = look,
      .skirting = look.walls.material != "stone" && look.floor.material != "earth",
      .cornice = look.door != "metal" && look.door != "sliding" && !IsIndustrial(look.walls) &&
                 !OneOf(look.walls.material, {"stone", "masonry", "rock", "brick", "logs", "tiles",
                                              "wall tiles", "fabric"}),
      .section = Plain("section", Srgb(bare ? 0xb4b2ae : 0xe9e6df), 0.9F),
      .outside = Plain("outside", Srgb(bare ? 0x83858a : 0xa9abb0), 0.9F),
      .ceiling = Plain("ceiling", Srgb(0xf2f0eb), 0.9F),
      .glass = Glass(),
      .steel = Plain("steel", Srgb(0xc4c7cb), 0.35F, 1),
      .iron = Plain("iron", Srgb(0x35373b), 0.55F, 0.5F),
      .glow = Plain("glow", Srgb(0x204050), 0.5F),
      .lines = Plain("lines", Srgb(0xf4f1ea), 0.25F),
  };
  // A vehicle is painted outside as it is below its windows.
  if (look.window == "sealed" && look.dado && look.dado->srgb)
    palette.outside = palette.section = Plain("livery", *look.dado->srgb, 0.3F);
  palette.glow.material.emission = {0.15F, 0.7F, 1};
  const std::array<std::function<void()>, 3> jobs = {
      [&] {
        if (!look.is_shell) palette.floor = Finished(look.floor, false, look.wear);
      },
      [&] {
        if (!look.is_shell) palette.walls = Finished(look.walls, true, look.wear);
      },
      [&] {
        if (look.dado && !look.is_shell) palette.dado = Finished(*look.dado, true, look.wear);
        palette.trim = Trim(look);
        palette.leaf = Leaf(look);
        palette.pane = Pane(look);
      }};
  ParallelFor(jobs.size(), threads, [&](int job, int) { jobs[job](); });
  // Whole rows of tiles, to above a worktop; or one row of panels.
  if (look.dado) palette.dado_height = look.dado->material == "tiles" ? 1.32F : 1.0F;
  if (look.floor.srgb && look.wear < kWornBorder &&
      (look.floor.material == "marble" || (look.floor.material == "carpet" && palette.cornice))) {
    const bool is_stone = look.floor.material == "marble";
    palette.border = Plain("border", *look.floor.srgb * (is_stone ? 0.45F : 0.68F),
                           palette.floor.material.roughness);
  }
  if (!palette.skirting) palette.ceiling = palette.walls;
  if (look.ceiling && !look.is_shell) {
    Finish finish = *look.ceiling;
    if (finish.material == "tiles") finish.material = "ceiling tiles";
    palette.ceiling = Finished(finish, OneOf(finish.material, {"", "stone"}));
    if (finish.material == "skylight") {
      palette.ceiling.material.colour = {0.25F, 0.25F, 0.25F, 1};
      palette.ceiling.material.emission =
          look.time > Time::kDay ? 0.5F * ViewOut(look.time, {0, 0.1F}) : glm::vec3(0.42F);
    }
  }
  return palette;
}

Texture Timber() { return *MakeTexture("wood", Srgb(0x5e432c)); }

Texture Dressing(const Palette& palette) {
  const Finish& walls = palette.look.walls;
  if (IsWooden(walls)) return Timber();
  if (IsIndustrial(walls) || walls.material == "brick") return palette.walls;
  if (OneOf(walls.material, {"stone", "masonry", "rock"})) {
    return *MakeTexture("stone", glm::min(walls.srgb.value_or(Srgb(0x968f83)) * 1.15F, 1.0F));
  }
  return palette.look.floor.material.starts_with("marble") ? *MakeTexture("marble")
                                                           : Plain("plaster", Srgb(0xeeeae0), 0.7F);
}

// A vault is of its walls' brick or stone, and no slope could be.
Texture ShapedCeiling(const Palette& palette, bool is_curved) {
  const Finish& walls = palette.look.walls;
  const bool is_masonry = OneOf(walls.material, {"stone", "masonry", "rock", "brick"});
  if (palette.look.ceiling || !(is_masonry || IsWooden(walls))) return palette.ceiling;
  return is_curved && is_masonry ? palette.walls : *MakeTexture("planks", Srgb(0x9a7549));
}

Texture BeamTexture(const Palette& palette, bool is_curved) {
  if (IsIndustrial(palette.look.walls)) return palette.trim;
  return is_curved ? Dressing(palette) : Timber();
}

void PaintExterior(const std::string& roofing, Exterior& exterior) {
  Finish facade = exterior.facade_finish;
  Finish roof = exterior.roofing_finish;
  if (OneOf(facade.material, {"", "paint"})) facade.material = "render";
  if (roof.material.empty()) roof.material = roofing;
  if (roof.material == "tiles") roof.material = "roof tiles";
  // A frame's timbers are built, with plaster between them.
  exterior.facade =
      Finished(facade.material == "timber frame" ? Finish{"render", facade.srgb} : facade, true);
  exterior.roofing = Finished(roof, false);
  exterior.capping = exterior.roofing;
  if (roof.material != "snow") exterior.capping.material.colour *= glm::vec4(0.6F, 0.58F, 0.58F, 1);
  exterior.is_wooden = IsWooden(facade);
  exterior.is_modern = IsIndustrial(facade);
  exterior.footing = *MakeTexture("stone", Srgb(exterior.is_modern ? 0x66696e : 0x8a857c));
  if (exterior.is_modern) {
    exterior.dressing = Plain("dressing", Srgb(0x565b63), 0.6F);
  } else if (roof.material == "thatch" ||
             (exterior.is_wooden && facade.material != "weatherboard")) {
    exterior.dressing = Timber();
  } else {
    const bool is_stone = OneOf(facade.material, {"stone", "masonry", "rock"});
    exterior.dressing = Plain("dressing", Srgb(is_stone ? 0xb9b2a4 : 0xeae6dc), 0.8F);
  }
}

}  // namespace diorama::renderer
