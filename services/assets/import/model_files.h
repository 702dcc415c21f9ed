#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "services/assets/import/file_source.h"

namespace diorama::assets {

// Whether it starts and ends as a file that glTF allows as an image.
bool IsWholePngOrJpeg(std::string_view file);

// A model's file and those that it names. Exporters often write a path on the author's own disk, so
// a file that is not there is sought by its bare name, in any letter case, nearest first.
class ModelFiles {
 public:
  static absl::StatusOr<ModelFiles> Open(FileSource source, const std::string& path);

  const std::string& path() const { return path_; }
  const std::string& bytes() const { return *files_.at(path_); }

  // Null if there is none. The bytes last as long as this object.
  const std::string* Find(const std::string& name);

  // Takes one of the same name in another format if it must.
  std::optional<Image> FindPicture(const std::string& name);

  // Makes a picture that is inside the model's file findable.
  void Embed(const std::string& name, std::string bytes) { embedded_[name] = std::move(bytes); }

  // The paths of all that was found, the model's own first.
  std::vector<std::string> Found() const;

 private:
  ModelFiles() = default;

  const std::string* Read(const std::filesystem::path& path);
  std::vector<std::string> Namesakes(const std::filesystem::path& name, bool any_picture);

  FileSource source_;
  std::string path_;
  std::optional<std::vector<std::string>> listing_;
  std::map<std::string, std::optional<std::string>> files_;
  std::map<std::string, std::string> embedded_;
};

}  // namespace diorama::assets
