#include "services/assets/pack/review.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/bounds.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/assets/added/model_finder.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

constexpr int kMaxFiles = 10'000;
constexpr size_t kMaxPathBytes = 1000;
constexpr size_t kMaxPackBytes = size_t{2} << 30;
constexpr char kUnnamedLibrary[] = "pack";

absl::Status CheckPath(const std::string& text) {
  const Path path(text);
  const auto is_odd = [](const Path& part) {
    return part.empty() || part == "." || part == ".." || part.native().size() > 255;
  };
  if (!text.empty() && text.size() <= kMaxPathBytes && path.is_relative() &&
      std::ranges::none_of(path, is_odd) && std::ranges::none_of(text, absl::ascii_iscntrl)) {
    return absl::OkStatus();
  }
  return Invalid("the path ", Quoted(text), " must be like pack/models/chair.glb, in at most ",
                 kMaxPathBytes, " bytes");
}

// The folder that was dropped, if all is in one.
Path TopOf(const v1::ReadPackRequest& request) {
  const Path top = *Path(request.files(0).path()).begin();
  const auto is_in = [&](const v1::OriginalFile& file) {
    return file.path().starts_with(top.string() + "/");
  };
  return std::ranges::all_of(request.files(), is_in) ? top : Path();
}

std::string Cell(const std::string& text) {
  // A spreadsheet would run what starts with one of these, and our reader drops the space.
  const bool is_formula = !text.empty() && absl::StrContains("=+-@", text[0]);
  if (!is_formula && text.find_first_of(",;|\t\"#") == std::string::npos) return text;
  return absl::StrCat("\"", is_formula ? " " : "", absl::StrReplaceAll(text, {{"\"", "\"\""}}),
                      "\"");
}

}  // namespace

UnpackedPack::~UnpackedPack() {
  if (std::error_code ignored; !folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

absl::StatusOr<AddRequest> UnpackedPack::Unpack(const v1::ReadPackRequest& request,
                                                BlobStore& blobs) {
  RETURN_IF_ERROR(CheckRange("the number of files", request.files_size(), 1, kMaxFiles));
  for (const v1::OriginalFile& file : request.files()) RETURN_IF_ERROR(CheckPath(file.path()));
  std::error_code error;
  std::string pattern = std::filesystem::temp_directory_path(error) / "diorama-pack-XXXXXX";
  if (error || mkdtemp(pattern.data()) == nullptr) {
    return absl::FailedPreconditionError("no temporary folder can be made; set TMPDIR");
  }
  folder_ = pattern;
  // Its name is the same each time, as it goes into ids.
  const Path top = TopOf(request);
  if (top.empty()) loose_ = kUnnamedLibrary;
  const Path root = folder_ / loose_;
  size_t total = 0;
  for (const v1::OriginalFile& file : request.files()) {
    const std::string name = Path(file.path()).filename();
    if (!request.manifest().empty() && absl::EqualsIgnoreCase(name, kManifestName)) continue;
    const absl::StatusOr<std::string> bytes = blobs.Get(file.hash());
    if (absl::IsNotFound(bytes.status())) {
      return absl::NotFoundError(Quoted(file.path()) +
                                 " has expired or never came; upload it again");
    }
    RETURN_IF_ERROR(bytes.status());
    total += bytes->size();
    if (total > kMaxPackBytes) {
      return Invalid("the pack is over ", kMaxPackBytes >> 30, " GiB; use `diorama assets add`");
    }
    const absl::Status written = WriteFileAtomically(root / file.path(), *bytes);
    if (absl::IsResourceExhausted(written)) return written;
    if (!written.ok()) return Invalid(Quoted(file.path()), " is both a file and a folder");
  }
  const Path pack = top.empty() ? root : folder_ / top;
  if (!request.manifest().empty()) {
    RETURN_IF_ERROR(WriteFileAtomically(pack / kManifestName, request.manifest()));
  }
  AddRequest add{{pack}, request.library().empty() ? kUnnamedLibrary : request.library()};
  *add.known.mutable_things() = request.known();
  return add;
}

std::string UnpackedPack::AsGiven(const std::string& message) const {
  return absl::StrReplaceAll(message,
                             {{(folder_ / loose_ / "").string(), ""}, {folder_.string(), ""}});
}

std::map<std::string, std::string> ManifestRow(const AddReport::Added& added) {
  const Description& said = added.description;
  std::map<std::string, std::string> row = {{"file", added.file},
                                            {"name", absl::StrJoin(said.names, ", ")},
                                            {"role", RoleName(added.model.role())},
                                            {"style", absl::StrJoin(said.styles, ", ")},
                                            {"title", said.title},
                                            {"author", said.author},
                                            {"licence", said.licence},
                                            {"prefab", said.prefab}};
  if (said.size)
    row["size"] = absl::StrFormat("%gx%gx%g", said.size->x, said.size->y, said.size->z);
  if (said.metres_per_unit) row["units"] = absl::StrFormat("%g", *said.metres_per_unit);
  if (said.up) row["up"] = *said.up == Up::kY ? "y" : "z";
  if (said.turn) row["turn"] = absl::StrFormat("%g", *said.turn + (*said.turn < 0 ? 360 : 0));
  if (said.keeps_helpers) row["helpers"] = "keep";
  if (said.fits_alone) row["fit"] = "alone";
  std::erase_if(row, [](const auto& cell) { return cell.second.empty(); });
  return row;
}

std::string WriteManifest(const AddReport& report) {
  std::vector<std::map<std::string, std::string>> rows;
  std::ranges::transform(report.added, std::back_inserter(rows), ManifestRow);
  std::vector<std::string> columns = {"file", "name", "role", "units", "turn"};
  for (const std::string field : kDescriptionFields) {
    if (std::ranges::any_of(rows, [&](auto& row) { return row.contains(field); })) {
      AddName(columns, field);
    }
  }
  std::string text = absl::StrJoin(columns, ",") + "\n";
  for (auto& row : rows) {
    const auto write = [&](std::string* out, const std::string& column) {
      *out += Cell(row[column]);
    };
    absl::StrAppend(&text, absl::StrJoin(columns, ",", write), "\n");
  }
  return text;
}

}  // namespace diorama::assets
