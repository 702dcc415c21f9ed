#include "services/assets/library/correction.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "services/assets/geometry/box.h"
#include "services/assets/library/size_text.h"

namespace diorama::assets {
namespace {

absl::Status Expect(bool is_good, absl::string_view example) {
  if (is_good) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the value should be like ", example));
}

// "90" turns about +Y, and "x 90" about +X.
bool AddTurn(absl::string_view text, glm::mat3& turn) {
  int axis = 1;
  if (!text.empty() && text[0] >= 'x' && text[0] <= 'z') {
    axis = text[0] - 'x';
    text.remove_prefix(1);
  }
  float degrees = 0;
  if (!absl::SimpleAtof(text, &degrees) || !std::isfinite(degrees)) return false;
  turn = TurnAbout(axis, degrees) * turn;
  return true;
}

// "Shade Bulb #ffe0b0". A star stands for every material.
bool AddRetouches(Retouch::Kind kind, const std::string& text, std::vector<Retouch>& retouches) {
  std::vector<std::string> words = absl::StrSplit(text, ' ', absl::SkipEmpty());
  Retouch retouch{.kind = kind};
  if (kind != Retouch::Kind::kRemove) {
    const std::optional<glm::vec3> srgb = words.empty() ? std::nullopt : ParseSrgb(words.back());
    if (!srgb) return false;
    retouch.colour = SrgbToLinear(*srgb);
    words.pop_back();
  }
  for (const std::string& word : words) {
    retouch.prefix = word == "*" ? "" : word;
    retouches.push_back(retouch);
  }
  return !words.empty();
}

void Apply(const Retouch& retouch, Material& material) {
  material = {.name = material.name, .colour = glm::vec4(retouch.colour, 1.0F), .roughness = 0.6F};
  if (retouch.kind == Retouch::Kind::kGlow) material.emission = retouch.colour * 0.8F;
  if (retouch.kind == Retouch::Kind::kMetal) {
    material.metallic = 0.7F;
    material.roughness = 0.35F;
  }
}

}  // namespace

absl::Status AddCorrection(const std::string& kind, const std::string& value,
                           Correction& correction) {
  absl::StrAppend(&correction.text, kind, "\t", value, "\n");
  if (kind == "ban") {
    correction.banned = true;
    return absl::OkStatus();
  }
  if (kind == "turn") return Expect(AddTurn(value, correction.turn), R"("90" or "x -90")");
  if (kind == "size") {
    correction.size = ParseSize(value);
    return Expect(correction.size.has_value(), "0.6 x 0.9 x 0.5");
  }
  if (kind == "triangles") {
    return Expect(absl::SimpleAtoi(value, &correction.triangles) && correction.triangles > 0 &&
                      correction.triangles <= 100'000,
                  "3000, and at most 100000");
  }
  using Kind = Retouch::Kind;
  if (kind == "remove") {
    return Expect(AddRetouches(Kind::kRemove, value, correction.retouches), "MATERIAL");
  }
  for (const auto& [word, retouch] :
       {std::pair("paint", Kind::kPaint), {"glow", Kind::kGlow}, {"metal", Kind::kMetal}}) {
    if (kind != word) continue;
    return Expect(AddRetouches(retouch, value, correction.retouches), "MATERIAL #rrggbb");
  }
  return absl::InvalidArgumentError(
      "a correction is one of ban, turn, size, triangles, remove, paint, glow and metal");
}

glm::vec3 CorrectedSize(const Correction& correction, glm::vec3 size) {
  const glm::mat3& turn = correction.turn;
  return correction.size.value_or(glm::abs(turn[0]) * size.x + glm::abs(turn[1]) * size.y +
                                  glm::abs(turn[2]) * size.z);
}

absl::Status ApplyRetouches(const std::vector<Retouch>& retouches, Mesh& mesh) {
  for (const Retouch& retouch : retouches) {
    const auto matches = [&](const MeshPart& part) {
      return absl::StartsWith(part.material.name, retouch.prefix);
    };
    if (std::ranges::none_of(mesh.parts, matches)) {
      const auto append_name = [](std::string* names, const MeshPart& part) {
        *names += part.material.name;
      };
      return absl::InvalidArgumentError(absl::StrCat("corrections.tsv names the material \"",
                                                     retouch.prefix, "\", but it has ",
                                                     absl::StrJoin(mesh.parts, ", ", append_name)));
    }
    if (retouch.kind == Retouch::Kind::kRemove) std::erase_if(mesh.parts, matches);
    for (MeshPart& part : mesh.parts) {
      if (matches(part)) Apply(retouch, part.material);
    }
  }
  if (mesh.parts.empty()) return absl::InvalidArgumentError("corrections.tsv removes all of it");
  return absl::OkStatus();
}

}  // namespace diorama::assets
