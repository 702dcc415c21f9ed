#include "services/assets/import/model_files.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"

namespace diorama::assets {
namespace {

using Path = std::filesystem::path;

Path WithSlashes(const std::string& name) { return absl::StrReplaceAll(name, {{"\\", "/"}}); }

// What differs between a name in a model and the name on disk, taken out.
Path Folded(const Path& path) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(path.string()), {{"%20", "_"}, {" ", "_"}});
}

}  // namespace

bool IsWholePngOrJpeg(std::string_view file) {
  return (file.starts_with("\x89PNG") && file.ends_with("IEND\xae\x42\x60\x82")) ||
         (file.starts_with("\xff\xd8\xff") && file.ends_with("\xff\xd9"));
}

absl::StatusOr<ModelFiles> ModelFiles::Open(FileSource source, const std::string& path) {
  ModelFiles files;
  files.source_ = std::move(source);
  files.path_ = path;
  ASSIGN_OR_RETURN(files.files_[path], files.source_.read(path));
  return files;
}

const std::string* ModelFiles::Read(const Path& path) {
  const Path plain = path.lexically_normal();
  const auto is_hidden = [](const Path& part) {
    return part != ".." && part.string().starts_with('.');
  };
  if (absl::StrContains(plain.string(), '\0')) return nullptr;
  if (plain.empty() || plain.is_absolute() || std::ranges::any_of(plain, is_hidden)) return nullptr;
  const auto [file, is_new] = files_.try_emplace(plain.string());
  if (is_new) {
    if (auto bytes = source_.read(file->first); bytes.ok()) file->second = *std::move(bytes);
  }
  return file->second ? &*file->second : nullptr;
}

std::vector<std::string> ModelFiles::Namesakes(const Path& name, bool any_picture) {
  if (!listing_) listing_ = source_.list ? source_.list() : std::vector<std::string>();
  const Path wanted = Folded(name);
  const Path own(path_);
  std::vector<std::tuple<ptrdiff_t, bool, bool, size_t, std::string>> ranked;
  for (const std::string& listed : *listing_) {
    const Path path(listed);
    const Path folded = Folded(path);
    const bool is_same = folded.filename() == wanted.filename();
    if (!is_same && !(any_picture && folded.stem() == wanted.stem() && IsPictureName(path))) {
      continue;
    }
    const auto [own_rest, rest] = std::ranges::mismatch(own, path);
    const ptrdiff_t steps_up = std::distance(own_rest, own.end()) + listed.starts_with("..");
    // In a pack, every model's folder may have its own "scene.bin" and "diffuse.png".
    Path branch;
    for (auto part = path.begin(); part != rest; ++part) branch /= *part;
    const std::string folder = rest == path.end() ? listed : (branch / *rest / "").string();
    const auto is_model_there = [&](const std::string& other) {
      return other.starts_with(folder) && absl::EndsWithIgnoreCase(other, own.extension().string());
    };
    if (std::ranges::any_of(*listing_, is_model_there)) continue;
    const bool in_named_folder = folded.parent_path().filename() == wanted.parent_path().filename();
    ranked.emplace_back(steps_up, !in_named_folder, !is_same, listed.size(), listed);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> paths;
  for (const auto& entry : ranked) paths.push_back(std::get<std::string>(entry));
  return paths;
}

const std::string* ModelFiles::Find(const std::string& name) {
  if (name == path_) return &bytes();
  if (const auto found = embedded_.find(name); found != embedded_.end()) return &found->second;
  const Path path = WithSlashes(name);
  const Path folder = Path(path_).parent_path();
  // Sweet Home 3D reads only this much of a name, and has renamed files to suit.
  const std::string last_word = path.string().substr(name.rfind(' ') + 1);
  for (const Path& guess : {folder / path, path, folder / path.filename(), folder / last_word}) {
    if (const std::string* found = Read(guess)) return found;
  }
  for (const std::string& guess : Namesakes(path, IsPictureName(path))) {
    if (const std::string* found = Read(guess)) return found;
  }
  return nullptr;
}

std::optional<Image> ModelFiles::FindPicture(const std::string& name) {
  const auto decode = [](const std::string* bytes) -> std::optional<Image> {
    absl::StatusOr<Image> image = DecodeImage(bytes != nullptr ? *bytes : std::string_view());
    return image.ok() ? std::optional(*std::move(image)) : std::nullopt;
  };
  if (std::optional<Image> image = decode(Find(name))) return image;
  for (const std::string& guess : Namesakes(WithSlashes(name), true)) {
    if (std::optional<Image> image = decode(Read(guess))) return image;
  }
  return std::nullopt;
}

std::vector<std::string> ModelFiles::Found() const {
  std::vector<std::string> paths = {path_};
  for (const auto& [path, bytes] : files_) {
    if (bytes && path != path_) paths.push_back(path);
  }
  return paths;
}

}  // namespace diorama::assets
