#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/config/environment.h"

namespace diorama {

// A new, empty folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // Writes a file below the folder and returns its path.
  std::filesystem::path Write(const std::string& name, std::string_view bytes) const;

  // The installed data, with this folder as its home.
  Environment AsHome() const;

 private:
  std::filesystem::path path_;
};

}  // namespace diorama
