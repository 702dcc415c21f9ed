#include "services/assets/added/conversion.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/mesh/glb.h"
#include "common/status.h"
#include "common/words.h"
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
  return is_stated ? absl::StrFormat("units of %.3g m", metres) : "typical size";
}

// A file that has been read and stood up as far as it says how, without its helper shapes.
struct Opened {
  SourceModel source;
  Up usual = Up::kY;
  bool has_axes = false;
  glm::mat3 first_turn{1.0F};
  std::vector<std::string> notes;
  std::set<size_t> hidden;    // The nodes that went.
  bool splits_nodes = false;  // Some lost only a part.
};

absl::StatusOr<Opened> Open(const RawModel& model, ModelFiles& files) {
  ASSIGN_OR_RETURN(SourceModel read, ReadSourceModel(files));
  Opened opened{std::move(read), absl::EndsWithIgnoreCase(model.file, ".stl") ? Up::kZ : Up::kY};
  SourceModel& source = opened.source;
  // The user's word outranks the format's, and that our guess.
  const std::optional<Up> up = model.description.up;
  opened.has_axes = source.axes && !up;
  if (opened.has_axes) opened.first_turn = *source.axes;
  if (model.description.keeps_helpers) return opened;
  std::map<size_t, int> lost;
  for (const SourcePart& part : source.parts) ++lost[part.node];
  const std::vector<std::string> dropped = DropHelperShapes(
      source,
      UpAxis(StandUp(opened.has_axes ? Up::kY : up.value_or(opened.usual)) * opened.first_turn));
  if (dropped.empty()) return opened;
  opened.notes.push_back(
      absl::StrCat("left out ", absl::StrJoin(dropped, ", "), "; --helpers keep keeps all"));
  opened.hidden = source.drawn_nodes;
  for (const SourcePart& part : source.parts) {
    --lost[part.node];
    opened.hidden.erase(part.node);
  }
  for (const auto& [node, parts] : lost) {
    opened.splits_nodes |= parts > 0 && !opened.hidden.contains(node);
  }
  return opened;
}

absl::StatusOr<std::string> SurveyOne(const RawModel& model) {
  constexpr size_t kLeastBones = 6;  // A chest or a door may have a few.
  ASSIGN_OR_RETURN(ModelFiles files, ModelFiles::Open(model.files, model.file));
  ASSIGN_OR_RETURN(Opened opened, Open(model, files));
  Mesh mesh;
  for (SourcePart& part : opened.source.parts) mesh.parts.push_back(std::move(part.mesh));
  Transform(model.rotation * opened.first_turn, mesh);
  Survey survey{BoxAround(mesh), opened.has_axes, opened.usual};
  survey.rests_as_usual = StandsOnOrigin(survey.box, opened.usual);
  survey.stated_unit = opened.source.metres_per_unit;
  survey.is_rigged = opened.source.bones >= kLeastBones;
  for (const std::string& name : opened.source.animations) {
    const std::vector<std::string> words = SplitWords(SpaceWords(name));
    for (const char* gait : {"walk", "walking", "run", "running"})
      survey.walks |= HasName(words, gait);
  }
  survey.fronts[0] = SignsOfFront(mesh);
  Transform(StandUp(Up::kZ), mesh);
  if (!opened.has_axes) survey.fronts[1] = SignsOfFront(mesh);
  static_assert(std::is_trivially_copyable_v<Survey>);
  return std::string(reinterpret_cast<const char*>(&survey), sizeof survey);
}

// `mesh` is what `turn` has made of the file, and is to be of `size`. Where the file cannot be
// copied, it serves with all of its triangles.
FullGlb FullCopy(const Opened& opened, const glm::mat3& turn, const Mesh& mesh, glm::vec3 size) {
  const Box box = BoxAround(mesh);
  FullFrame frame{turn};
  for (int axis = 0; axis < 3; ++axis) {
    const bool is_flat = box.size()[axis] <= 1e-6F * Longest(box.size());
    frame.scale[axis] =
        is_flat ? Longest(size) / Longest(box.size()) : size[axis] / box.size()[axis];
  }
  const glm::vec3 middle = (box.low + box.high) / 2.0F;
  frame.shift = -frame.scale * glm::vec3(middle.x, box.low.y, middle.z);
  try {
    if (!opened.splits_nodes) return opened.source.write_full(opened.source, opened.hidden, frame);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): what follows is the cure.
  }
  const absl::StatusOr<Mesh> whole = FinishMesh(mesh, size, kMaxImportedTriangles);
  return {whole.ok() ? WriteGlb(*whole) : ""};
}

// The texts are those of Unpack.
absl::StatusOr<std::string> Convert(const RawModel& model, std::optional<glm::vec3> typical,
                                    PaintMemory& memory) {
  Description description = model.description;
  if (description.size) typical = description.size;
  ASSIGN_OR_RETURN(ModelFiles files, ModelFiles::Open(model.files, model.file));
  ASSIGN_OR_RETURN(Opened opened, Open(model, files));
  auto& [source, usual, has_axes, first_turn, notes, hidden, splits_nodes] = opened;
  for (const std::string& name : source.pictures) {
    if (IsPictureName(name)) files.Find(name);
  }
  if (has_axes) description.up = Up::kY;
  const std::optional<float> stated = source.metres_per_unit;
  // The pieces of a shell are seen large.
  const bool is_shell = description.role >= v1::StoredModel::FIGURE;
  const int side = TextureBudget(is_shell ? kUnknownSize : typical.value_or(kUnknownSize));
  Mesh mesh = PaintExported(source, files, side, notes, memory);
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
  const glm::mat3 turn = TurnAbout(1, description.turn.value_or(0)) * StandUp(frame.up);
  Transform(turn, mesh);
  const glm::vec3 size = description.size.value_or(BoxAround(mesh).size() * frame.metres_per_unit);
  const float longest = Longest(size);
  if (!(longest >= kShortestSide && longest <= kLongestSide)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "would be %g m long, and a model is from %g to %g m; give its units or size", longest,
        kShortestSide, kLongestSide));
  }
  const FullGlb full = FullCopy(opened, turn * model.rotation * first_turn, mesh, size);
  ASSIGN_OR_RETURN(mesh, FinishMesh(std::move(mesh), size, kSpareDetail * TriangleBudget(size)));
  const std::string reading = absl::StrFormat(
      "%s, %c up",
      description.size
          ? "given size"
          : NameOfScale(frame.metres_per_unit, description.metres_per_unit.has_value()),
      'x' + UpAxis(StandUp(frame.up) * first_turn));
  const std::optional<v1::Opening> hole =
      description.role >= v1::StoredModel::WALL ? FindHole(mesh) : std::nullopt;
  return JoinTexts({WriteGlb(mesh), reading, JoinTexts(notes), JoinTexts(files.Found()), full.glb,
                    JoinTexts(full.images), JoinTexts(full.animations),
                    hole ? hole->SerializeAsString() : ""});
}

absl::StatusOr<ConvertedModel> Unpack(const absl::StatusOr<std::string>& result) {
  RETURN_IF_ERROR(result.status());
  std::vector<std::string> texts = SplitTexts(*result);
  ConvertedModel converted{
      .glb = std::move(texts.at(0)),
      .reading = texts.at(1),
      .notes = SplitTexts(texts.at(2)),
      .files = SplitTexts(texts.at(3)),
      .full = {std::move(texts.at(4)), SplitTexts(texts.at(5)), SplitTexts(texts.at(6))}};
  if (!texts.at(7).empty()) converted.hole.emplace().ParseFromString(texts.at(7));
  const absl::StatusOr<Mesh> mesh = ReadGlb(converted.glb);
  if (!mesh.ok()) return Invalid("holds numbers that make no shape");
  converted.size = BoxAround(*mesh).size();
  return converted;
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
  PaintMemory memory;
  return Unpack(RunIsolated([&] { return Convert(model, typical, memory); }));
}

absl::Status SurveyEach(const std::vector<const RawModel*>& models,
                        const std::function<absl::Status(size_t, absl::StatusOr<Survey>)>& take) {
  return RunEachIsolated(
      models.size(), [&](size_t i) { return SurveyOne(*models[i]); },
      [&](size_t i, const absl::StatusOr<std::string>& bytes) {
        if (!bytes.ok()) return take(i, bytes.status());
        Survey survey;
        bytes->copy(reinterpret_cast<char*>(&survey), sizeof survey);
        return take(i, survey);
      });
}

absl::Status ConvertEach(
    const std::vector<std::pair<const RawModel*, std::optional<glm::vec3>>>& models,
    const std::function<absl::Status(size_t, absl::StatusOr<ConvertedModel>)>& take) {
  PaintMemory memory;  // Each child fills its own copy.
  return RunEachIsolated(
      models.size(), [&](size_t i) { return Convert(*models[i].first, models[i].second, memory); },
      [&](size_t i, const absl::StatusOr<std::string>& bytes) { return take(i, Unpack(bytes)); });
}

}  // namespace diorama::assets
