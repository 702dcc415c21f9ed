#include "services/assets/library/curation.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/mesh/colour.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "services/assets/geometry/box.h"
#include "services/assets/library/library.h"

namespace diorama::assets {
namespace {

absl::Status Expect(bool is_good, absl::string_view example) {
  return is_good ? absl::OkStatus() : Invalid("the value should be like ", example);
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

// One row of corrections.tsv. INVALID_ARGUMENT says what `value` should look like.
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
  for (const auto& [word, retouch] : {std::pair("remove", Kind::kRemove),
                                      {"paint", Kind::kPaint},
                                      {"glow", Kind::kGlow},
                                      {"metal", Kind::kMetal}}) {
    if (kind != word) continue;
    return Expect(AddRetouches(retouch, value, correction.retouches),
                  kind == "remove" ? "MATERIAL" : "MATERIAL #rrggbb");
  }
  return Invalid(
      "a correction is one of ban, turn, size, triangles, remove, paint, glow and metal");
}

constexpr size_t kMaxTableBytes = size_t{4} << 20;

using Row = std::vector<std::string>;

struct Table {
  std::string file;
  Row columns;
  size_t required;  // The columns after these may be left off.
  std::function<absl::Status(const Row&)> add;
  bool may_lack = false;  // A data folder that was copied from 0.1.0 has none.
};

Row SplitRow(absl::string_view line) {
  Row row;
  for (const absl::string_view cell : absl::StrSplit(line, '\t')) {
    row.emplace_back(absl::StripAsciiWhitespace(cell));
  }
  while (!row.empty() && row.back().empty()) row.pop_back();
  return row;
}

absl::Status AddRow(const Table& table, Row row) {
  if (absl::EqualsIgnoreCase(row[0], table.columns[0])) return absl::OkStatus();
  if (absl::EqualsIgnoreCase(row[0], "format")) {
    return row.back() == "1" ? absl::OkStatus() : Invalid("this Diorama reads format 1 only");
  }
  if (row.size() < table.required || row.size() > table.columns.size()) {
    return Invalid("a row is ", absl::StrJoin(table.columns, ", "), ", with tabs between");
  }
  row.resize(table.columns.size());
  absl::AsciiStrToLower(&row[0]);
  return table.add(row);
}

absl::Status AddRows(const Table& table, const std::string& path, const std::string& bytes) {
  ASSIGN_OR_RETURN(const std::string text, DecodeFile(bytes, path));
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    Row row = SplitRow(line);
    if (row.empty() || row[0].starts_with('#')) continue;
    const absl::Status status = AddRow(table, std::move(row));
    if (!status.ok()) return Invalid(path, ":", number, ": ", status.message());
  }
  return absl::OkStatus();
}

absl::Status AddPackWords(const Row& row, PackWords& table) {
  // As in PackWords::Reading.
  const Row readings = {"wall", "floor",   "doorway", "door",   "window",   "structure", "offcut",
                        "part", "dressed", "quality", "figure", "likeness", "thing"};
  const auto reading = std::ranges::find(readings, row[1]);
  if (reading == readings.end())
    return Invalid("a reading is one of ", absl::StrJoin(readings, ", "));
  Row phrases;
  AddNames(row[0], phrases);
  for (const std::string& phrase : phrases) {
    if (row[1] == "thing") {
      AddNames(row[2], table.things[NameKey(phrase)]);
      continue;
    }
    table.readings[phrase].insert(static_cast<PackWords::Reading>(reading - readings.begin()));
    if (row[1] == "figure") AddNames(row[2], table.figures[phrase]);
  }
  return absl::OkStatus();
}

}  // namespace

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
      std::vector<std::string> names;
      for (const MeshPart& part : mesh.parts) names.push_back(part.material.name);
      return Invalid("corrections.tsv names the material \"", retouch.prefix, "\", but it has ",
                     absl::StrJoin(names, ", "));
    }
    if (retouch.kind == Retouch::Kind::kRemove) std::erase_if(mesh.parts, matches);
    for (MeshPart& part : mesh.parts) {
      if (matches(part)) Apply(retouch, part.material);
    }
  }
  if (mesh.parts.empty()) return Invalid("corrections.tsv removes all of it");
  return absl::OkStatus();
}

absl::StatusOr<Curation> ReadCuration(const std::filesystem::path& folder) {
  Curation curation;
  const auto add_alias = [&](const Row& row) {
    AddNames(row[1], curation.aliases[row[0]].names);
    AddNames(row[2], curation.aliases[row[0]].styles);
    return absl::OkStatus();
  };
  const auto add_correction = [&](const Row& row) {
    return AddCorrection(absl::AsciiStrToLower(row[1]), row[2], curation.corrections[row[0]]);
  };
  const auto add_period = [&](const Row& row) {
    AddNames(row[0], curation.periods);
    return absl::OkStatus();
  };
  const auto add_kin = [&](const Row& row) {
    AddNames(row[1], curation.kindred[NameKey(row[0])]);
    return absl::OkStatus();
  };
  const auto add_near = [&](const Row& row) {
    Row things;
    AddNames(row[0], things);
    for (const std::string& thing : things) AddNames(row[1], curation.near_things[NameKey(thing)]);
    return absl::OkStatus();
  };
  const auto add_words = [&](const Row& row) { return AddPackWords(row, curation.pack_words); };
  for (const Table& table :
       {Table{"aliases.tsv", {"model", "things", "styles"}, 2, add_alias},
        Table{"corrections.tsv", {"model", "correction", "value"}, 2, add_correction},
        Table{"near-things.tsv", {"things", "near things"}, 2, add_near, true},
        Table{"pack-words.tsv", {"words", "reading", "things"}, 2, add_words, true},
        Table{"periods.tsv", {"style"}, 1, add_period},
        Table{"styles.tsv", {"word", "styles"}, 2, add_kin}}) {
    const std::filesystem::path path = folder / table.file;
    const absl::StatusOr<std::string> text = ReadFile(path, kMaxTableBytes);
    if (absl::IsNotFound(text.status()) && table.may_lack) continue;
    if (absl::IsNotFound(text.status())) {
      return absl::FailedPreconditionError(
          absl::StrCat(path.string(), " is missing: set DIORAMA_DATA to Diorama's data folder"));
    }
    RETURN_IF_ERROR(text.status());
    RETURN_IF_ERROR(AddRows(table, path.string(), *text));
    curation.hash = ContentHash(curation.hash + *text);
  }
  return curation;
}

}  // namespace diorama::assets
