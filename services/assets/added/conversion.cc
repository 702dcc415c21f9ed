#include "services/assets/added/conversion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/mesh/glb.h"
#include "common/status.h"
#include "glm/common.hpp"
#include "glm/exponential.hpp"
#include "glm/geometric.hpp"
#include "glm/matrix.hpp"
#include "services/assets/added/helper_shapes.h"
#include "services/assets/added/isolation.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/simplify.h"
#include "services/assets/import/painting.h"
#include "services/assets/library/library.h"

namespace diorama::assets {
namespace {

// Misfits are natural logarithms of ratios.

// A model is only stood up another way than is usual if that fits this much better.
constexpr float kAxisDoubt = 0.2F;
// Each unit must fit this much better than the likelier one before it.
constexpr float kUnitDoubt = 0.1F;
// A real thing is within a factor of two of its typical size.
constexpr float kMostUnitMisfit = 0.7F;
constexpr float kLongestInARoomMetres = 6;
// A thinner side says nothing more about a shape: this share of its diagonal.
constexpr float kThinShare = 0.05F;

// Height, and the longer and shorter of the other sides, over the diagonal.
glm::vec3 Shape(glm::vec3 size, Up up) {
  if (up == Up::kZ) std::swap(size.y, size.z);
  const glm::vec3 sides(size.y, std::max(size.x, size.z), std::min(size.x, size.z));
  return glm::log(sides / glm::length(size) + kThinShare);
}

Up DetectUp(glm::vec3 extent, Up usual, glm::vec3 typical) {
  const auto misfit = [&](Up up) {
    return glm::distance(Shape(extent, up), Shape(typical, Up::kY));
  };
  const Up other = usual == Up::kY ? Up::kZ : Up::kY;
  return misfit(other) + kAxisDoubt < misfit(usual) ? other : usual;
}

float DetectUnit(glm::vec3 extent, glm::vec3 typical) {
  const float exact = glm::length(typical) / glm::length(extent);
  float best = exact;
  float best_misfit = kMostUnitMisfit + kUnitDoubt;
  for (const Unit& unit : kUnits) {
    const float misfit = std::abs(std::log(unit.metres / exact));
    if (misfit + kUnitDoubt >= best_misfit) continue;
    best = unit.metres;
    best_misfit = misfit;
  }
  return best;
}

float GuessUnit(glm::vec3 extent) {
  for (const Unit& unit : kUnits) {
    if (Longest(extent) * unit.metres <= kLongestInARoomMetres) return unit.metres;
  }
  return 1;
}

// Whether a model could be of `size`. Exporters often state metres for numbers that are centimetres
// or inches; a toy or a giant is believed.
bool IsBelievable(glm::vec3 size, const std::optional<glm::vec3>& typical) {
  // An inch is a 39th of a metre.
  constexpr float kMostRatio = 20;
  const float length = glm::length(size);
  if (!typical) return length > 0.005F && length < 50;
  const float ratio = length / glm::length(*typical);
  return ratio < kMostRatio && ratio > 1 / kMostRatio;
}

// Whether a model rests on the plane that is the ground if `up` is up, and not on the other one.
bool StandsOnOrigin(const Box& box, Up up) {
  const auto rests = [&](int axis) { return std::abs(box.low[axis]) < 0.01F * box.size()[axis]; };
  return rests(up == Up::kY ? 1 : 2) && !rests(up == Up::kY ? 2 : 1);
}

// It is simplified again at the size that a scene gives it.
constexpr int kSpareDetail = 4;
constexpr glm::vec3 kUnknownSize(1.0F);

// Which of a file's axes `turn` brings to +Y.
int UpAxis(const glm::mat3& turn) {
  const glm::vec3 up = glm::abs(glm::transpose(turn)[1]);
  return up.x > 0.5F ? 0 : up.z > 0.5F ? 2 : 1;
}

glm::mat3 StandUp(Up up) { return TurnAbout(0, up == Up::kZ ? -90 : 0); }

std::string NameOfScale(float metres, bool is_stated) {
  for (const Unit& unit : kUnits) {
    if (std::abs(metres / unit.metres - 1) < 1e-4F) return unit.name;
  }
  return is_stated ? absl::StrCat("units of ", metres, " m") : "typical size";
}

// A child process hands back only bytes: lists of texts that end in an empty one, then the GLB.
std::string Pack(const std::vector<std::string>& texts) {
  std::string bytes;
  for (const std::string& text : texts) bytes.append(text.c_str()).push_back('\0');
  return bytes + '\0';
}

std::vector<std::string> Unpack(const char*& bytes) {
  std::vector<std::string> texts;
  while (*bytes != '\0') bytes += texts.emplace_back(bytes).size() + 1;
  ++bytes;
  return texts;
}

absl::StatusOr<std::string> Convert(const RawModel& model, std::optional<glm::vec3> typical) {
  Description description = model.description;
  if (description.size) typical = description.size;
  ASSIGN_OR_RETURN(ModelFiles files, ModelFiles::Open(model.files, model.file));
  ASSIGN_OR_RETURN(SourceModel source, ReadSourceModel(files));
  for (const std::string& name : source.pictures) {
    if (IsPictureName(name)) files.Find(name);
  }
  // The user's word outranks the format's, and that our guess.
  const Up usual = absl::EndsWithIgnoreCase(model.file, ".stl") ? Up::kZ : Up::kY;
  const std::optional<glm::mat3> axes = description.up ? std::nullopt : source.axes;
  if (axes) description.up = Up::kY;
  const glm::mat3 first_turn = axes.value_or(glm::mat3(1));
  std::vector<std::string> notes;
  if (!description.keeps_helpers) {
    const std::vector<std::string> dropped =
        DropHelperShapes(source, UpAxis(StandUp(description.up.value_or(usual)) * first_turn));
    if (!dropped.empty()) {
      notes.push_back(
          absl::StrCat("left out ", absl::StrJoin(dropped, ", "), "; --helpers keep keeps all"));
    }
  }
  const std::optional<float> stated = source.metres_per_unit;
  Mesh mesh =
      PaintExported(std::move(source), files, TextureBudget(typical.value_or(kUnknownSize)), notes);
  Transform(model.rotation * first_turn, mesh);
  const Box box = BoxAround(mesh);
  if (!description.up && StandsOnOrigin(box, usual)) description.up = usual;
  if (stated && !description.metres_per_unit && !description.size) {
    if (IsBelievable(box.size() * *stated, typical)) {
      description.metres_per_unit = stated;
    } else {
      notes.push_back(
          absl::StrFormat("the units that it states would make it %.3g m across, so others are "
                          "guessed; --units sets them",
                          glm::length(box.size()) * *stated));
    }
  }
  const FileFrame frame = DetectFrame(box.size(), usual, description, typical);
  Transform(TurnAbout(1, description.turn) * StandUp(frame.up), mesh);
  const glm::vec3 size = description.size.value_or(BoxAround(mesh).size() * frame.metres_per_unit);
  const float longest = Longest(size);
  if (!(longest >= kShortestSide && longest <= kLongestSide)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "would be %g m long, and a model is from %g to %g m; give its units or size", longest,
        kShortestSide, kLongestSide));
  }
  ASSIGN_OR_RETURN(mesh, FinishMesh(std::move(mesh), size, kSpareDetail * TriangleBudget(size)));
  const std::string reading = absl::StrFormat(
      "%s, %c up",
      description.size
          ? "given size"
          : NameOfScale(frame.metres_per_unit, description.metres_per_unit.has_value()),
      'x' + UpAxis(StandUp(frame.up) * first_turn));
  return absl::StrCat(Pack({reading}), Pack(notes), Pack(files.Found()), WriteGlb(mesh));
}

}  // namespace

FileFrame DetectFrame(glm::vec3 extent, Up usual, const Description& description,
                      const std::optional<glm::vec3>& typical) {
  return {description.up.value_or(typical ? DetectUp(extent, usual, *typical) : usual),
          description.metres_per_unit.value_or(typical ? DetectUnit(extent, *typical)
                                                       : GuessUnit(extent))};
}

absl::StatusOr<ConvertedModel> ConvertModel(const RawModel& model,
                                            const std::optional<glm::vec3>& typical) {
  ASSIGN_OR_RETURN(const std::string result, RunIsolated([&] { return Convert(model, typical); }));
  const char* rest = result.c_str();
  ConvertedModel converted{
      .reading = Unpack(rest).front(), .notes = Unpack(rest), .files = Unpack(rest)};
  converted.glb = result.substr(rest - result.c_str());
  const absl::StatusOr<Mesh> mesh = ReadGlb(converted.glb);
  if (!mesh.ok()) return Invalid("holds numbers that make no shape");
  converted.size = BoxAround(*mesh).size();
  return converted;
}

}  // namespace diorama::assets
