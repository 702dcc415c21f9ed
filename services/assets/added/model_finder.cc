#include "services/assets/added/model_finder.h"

#include <algorithm>
#include <array>
#include <map>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/table.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/assets/added/helper_shapes.h"
#include "services/assets/import/file_source.h"
#include "services/assets/library/furniture_catalog.h"
#include "services/assets/library/library.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

// Those that keep the most of a model come first.
constexpr std::array kModelExtensions = {".glb", ".gltf", ".fbx", ".obj", ".dae", ".stl"};
constexpr std::array kFormatWords = {"glb", "gltf", "fbx", "obj", "dae", "collada", "stl"};
constexpr size_t kMaxManifestRows = 50'000;
// A manifest's columns are kDescriptionFields and then these.
constexpr std::array kOtherColumns = {"file", "license", "width", "height", "depth"};
constexpr size_t kFileColumn = std::size(kDescriptionFields);

bool IsModel(const Path& path) { return HasName(kModelExtensions, ExtensionOf(path)); }

// Some packs have each level of detail, and the collision hull, in a file of its own.
void MarkHelperFiles(const std::vector<size_t>& indices, std::vector<FoundModel>& models) {
  const auto stem = [](const FoundModel& model) { return Path(model.raw.file).stem().string(); };
  const auto family = [](const FoundModel& model) {
    const std::string path = absl::AsciiStrToLower(Path(model.origin).replace_extension().string());
    const size_t word = LevelOfDetail(model.origin.stem()) < 0 ? path.size() : path.rfind("lod");
    return path.substr(0, path.find_last_not_of("_- .", word - 1) + 1);
  };
  std::map<std::string, int> finest;
  for (const size_t index : indices) {
    const FoundModel& model = models[index];
    if (NamesHelperShape(stem(model))) continue;
    const int level = std::max(LevelOfDetail(stem(model)), 0);
    int& least = finest.try_emplace(family(model), level).first->second;
    least = std::min(least, level);
  }
  for (const size_t index : indices) {
    FoundModel& model = models[index];
    model.is_helper = !finest.empty() && (NamesHelperShape(stem(model)) ||
                                          LevelOfDetail(stem(model)) > finest[family(model)]);
  }
}

// What the copies of a model in "FBX/chair.fbx", "OBJ format/Chair.obj" and "chair.gltf.glb" share.
std::string WithoutFormat(const Path& file) {
  std::string key;
  for (const Path& folder : file.parent_path()) {
    const std::string name = absl::AsciiStrToLower(folder.string());
    const auto is_format = [](const std::string& word) { return HasName(kFormatWords, word); };
    if (std::ranges::none_of(SplitWords(SpaceWords(name)), is_format)) key += name + "/";
  }
  Path name = file.stem();
  if (IsModel(name)) name = name.stem();
  return key + absl::AsciiStrToLower(name.string());
}

// For each of a tree's files that is the best copy of a model, how many others there are.
std::map<std::string, int> BestCopies(const std::vector<std::string>& names) {
  std::map<std::string, std::vector<std::string>> copies;
  for (const std::string& name : names) {
    if (IsModel(name)) copies[WithoutFormat(name)].push_back(name);
  }
  std::map<std::string, int> best;
  for (const auto& [key, files] : copies) {
    const auto rank = [](const std::string& name) {
      return std::pair(std::ranges::find(kModelExtensions, ExtensionOf(name)), name.size());
    };
    best[std::ranges::min(files, {}, rank)] = static_cast<int>(files.size()) - 1;
  }
  return best;
}

// A pack's own licence file is believed if it gives the models to the public.
bool IsGivenAway(const FileSource& tree, const std::vector<std::string>& names) {
  int files = 0;
  int given = 0;
  for (const std::string& name : names) {
    const std::string stem = absl::AsciiStrToLower(Path(name).stem().string());
    if (stem != "license" && stem != "licence") continue;
    const std::string text = DecodeText(tree.read(name).value_or(""));
    ++files;
    given += absl::StrContains(text, "creativecommons.org/publicdomain/zero/1.0") ? 1 : 0;
  }
  return files == 1 && given == 1;
}

absl::Status ReadRow(const TableRow& row, RawModel& raw) {
  if (!row.problem.empty()) return absl::InvalidArgumentError(row.problem);
  for (size_t i = 0; i < kFileColumn; ++i) {
    RETURN_IF_ERROR(SetField(kDescriptionFields[i], row.cells[i], raw.description));
  }
  const std::string* other = &row.cells[kFileColumn];
  raw.file = other[0];
  RETURN_IF_ERROR(SetField("licence", other[1], raw.description));
  const std::string size = absl::StrJoin(other + 2, other + 5, "x");
  return SetField("size", size == "xx" ? "" : size, raw.description);
}

// A user's own columns are passed over, unless one looks like a misspelling of one that is empty.
absl::Status CheckSpelling(const Table& table, const std::vector<std::string>& columns) {
  std::vector<std::string> unfilled;
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto lacks = [&](const TableRow& row) { return row.cells[i].empty(); };
    if (std::ranges::all_of(table.rows, lacks)) unfilled.push_back(columns[i]);
  }
  for (const std::string& other : table.other_columns) {
    const auto near = Suggest(NameKey(other.substr(0, other.find_first_of("(["))), unfilled);
    if (near.empty()) continue;
    return Invalid("has the column ", Quoted(other), DidYouMean(near), " If not, rename it");
  }
  return absl::OkStatus();
}

class Finder {
 public:
  explicit Finder(const Description& defaults) : defaults_(defaults) {}

  std::vector<FoundModel> Find(const Path& path) && {
    Note(path, AddPath(path));
    if (found_.empty()) {
      Note(path,
           Invalid("holds no model: give GLB, glTF, OBJ, FBX, DAE, STL, sh3f, zip or CSV files"));
    }
    return std::move(found_);
  }

 private:
  void Note(const Path& path, const absl::Status& problem) {
    if (!problem.ok()) found_.push_back({.label = path.string(), .problem = problem});
  }

  absl::Status AddPath(const Path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
      AddTree(FolderFiles(path), true);
      return absl::OkStatus();
    }
    // A link that the user names is followed; one that is merely found is not.
    const Path real = std::filesystem::is_symlink(path, ignored)
                          ? std::filesystem::weakly_canonical(path, ignored)
                          : path;
    if (!std::filesystem::is_regular_file(real, ignored)) {
      return Invalid("there is no such file or folder");
    }
    const FileSource tree = FilesAround(real);
    if (HasName(std::array{".csv", ".tsv"}, ExtensionOf(real))) {
      return AddManifest(tree, real.filename());
    }
    return AddFile(tree, real.filename(), true);
  }

  void AddTree(const FileSource& tree, bool open_archives) {
    const std::vector<std::string> names = tree.list();
    std::vector<std::string> spoken_for;
    for (const std::string& name : names) {
      if (!absl::EqualsIgnoreCase(Path(name).filename().string(), kManifestName)) continue;
      Note(tree.root / name, AddManifest(tree, name));
      spoken_for.push_back(name.substr(0, name.rfind('/') + 1));
    }
    std::vector<size_t> loose;
    const std::map<std::string, int> copies = BestCopies(names);
    for (const std::string& name : names) {
      const auto holds = [&](const std::string& folder) { return name.starts_with(folder); };
      if (std::ranges::any_of(spoken_for, holds)) continue;
      if (IsModel(name) && !copies.contains(name)) continue;
      if (IsModel(name)) loose.push_back(found_.size());
      Note(tree.root / name, AddFile(tree, name, open_archives));
      if (IsModel(name)) found_.back().other_formats = copies.at(name);
    }
    const bool is_given_away = !loose.empty() && IsGivenAway(tree, names);
    for (const size_t index : loose) {
      std::string& licence = found_[index].raw.description.licence;
      if (licence.empty() && is_given_away) licence = kPublicDomain;
    }
    if (!defaults_.keeps_helpers) MarkHelperFiles(loose, found_);
  }

  // Passes over what is neither a model nor an archive.
  absl::Status AddFile(const FileSource& tree, const std::string& name, bool open_archives) {
    if (IsModel(name)) Add((tree.root / name).string(), {tree, name, defaults_});
    const std::string extension = ExtensionOf(name);
    if (extension != ".zip" && extension != ".sh3f") return absl::OkStatus();
    if (std::error_code ignored;
        !open_archives || std::filesystem::is_symlink(tree.root / name, ignored)) {
      return Invalid("is a link or is inside an archive; add the file itself");
    }
    ASSIGN_OR_RETURN(const FileSource archive, ZipFiles(tree.root / name));
    if (extension == ".sh3f") return AddCatalog(archive);
    AddTree(archive, false);
    return absl::OkStatus();
  }

  absl::Status AddCatalog(const FileSource& tree) {
    ASSIGN_OR_RETURN(const FurnitureCatalog catalog, ReadFurnitureCatalog(tree));
    for (const CatalogEntry& entry : catalog.entries) {
      Description description = defaults_;
      if (description.names.empty()) description.names = {NormalizeName(entry.credit.title())};
      if (description.author.empty()) description.author = entry.credit.author();
      if (description.licence.empty()) description.licence = entry.credit.licence();
      description.title = entry.credit.title();
      description.size = entry.size;
      description.keeps_helpers = true;  // The catalog's size is that of the whole file.
      if (ExtensionOf(entry.file) != ".dae") description.up = Up::kY;
      Add((tree.root / entry.file).string(), {tree, entry.file, description, entry.rotation});
      found_.back().key = absl::StrCat(found_.back().folder, "/", entry.key);
      // Entries may share a file.
      found_.back().origin += "#" + absl::StrReplaceAll(entry.key, {{"/", "_"}});
    }
    return absl::OkStatus();
  }

  absl::Status AddManifest(const FileSource& tree, const Path& name) {
    ASSIGN_OR_RETURN(const std::string bytes, tree.read(name));
    TableColumns columns{.wanted = {std::begin(kDescriptionFields), std::end(kDescriptionFields)},
                         .max_rows = kMaxManifestRows};
    columns.wanted.insert(columns.wanted.end(), kOtherColumns.begin(), kOtherColumns.end());
    ASSIGN_OR_RETURN(const Table table, ReadTable(bytes, (tree.root / name).string(), columns));
    RETURN_IF_ERROR(CheckSpelling(table, columns.wanted));
    for (const TableRow& row : table.rows) {
      RawModel raw{tree, "", defaults_};
      absl::Status problem = ReadRow(row, raw);
      std::ranges::replace(raw.file, '\\', '/');
      if (!raw.file.empty()) raw.file = (name.parent_path() / raw.file).lexically_normal();
      if (!raw.file.empty() && !IsModel(raw.file)) {
        problem.Update(Invalid(Quoted(raw.file), " is no GLB, glTF, OBJ, FBX, DAE or STL file"));
      }
      Add(absl::StrCat((tree.root / name).string(), ":", row.line), std::move(raw));
      if (!problem.ok()) found_.back().problem = problem;
    }
    return absl::OkStatus();
  }

  void Add(std::string label, RawModel raw) {
    Description& description = raw.description;
    const Path root = RealPath(raw.files.root);
    FoundModel found{.label = std::move(label),
                     .key = raw.file,
                     .folder = root.stem(),
                     .origin = root / raw.file};
    // "scene.gltf" is only told from others by the folder or archive that it is in.
    if (!raw.file.empty() && NameFromPath(raw.file).empty()) {
      found.key = absl::StrCat(found.folder, "/", raw.file);
    }
    const std::string name = NameFromPath(DecodeText(found.key));
    found.is_named = !description.names.empty();
    if (description.names.empty() && !name.empty()) description.names = {name};
    if (!description.prefab.empty()) found.key = description.prefab;
    if (raw.file.empty() && (description.prefab.empty() || !description.size)) {
      found.problem = Invalid("needs a file, or else a prefab and a size");
    } else if (description.names.empty()) {
      found.problem = Invalid("needs a name, like: office chair");
    }
    found.raw = std::move(raw);
    found_.push_back(std::move(found));
  }

  const Description& defaults_;
  std::vector<FoundModel> found_;
};

}  // namespace

std::vector<FoundModel> FindModels(const Path& path, const Description& defaults) {
  return Finder(defaults).Find(path);
}

}  // namespace diorama::assets
