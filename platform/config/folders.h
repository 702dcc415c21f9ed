#pragma once

#include <filesystem>
#include <string>

namespace diorama {

// Where Diorama reads and writes. Each has an environment variable.
struct Folders {
  // That folder of `home`. Empty if there is no home.
  std::filesystem::path InHome(const std::filesystem::path& below) const {
    return home.empty() ? home : home / below;
  }
  std::filesystem::path Pictures() const {
    return pictures.empty() ? InHome("pictures") : pictures;
  }

  std::filesystem::path home;  // DIORAMA_HOME: state and caches. With none, nothing is written.
  std::filesystem::path data;  // DIORAMA_DATA: starter facts, aliases and recipes.
  std::filesystem::path furniture;  // DIORAMA_FURNITURE: Sweet Home 3D's .sh3f libraries.
  std::filesystem::path wordnet;    // DIORAMA_WORDNET: WordNet's database files.
  std::filesystem::path font;       // DIORAMA_FONT: a TrueType file for labels.
  // DIORAMA_PICTURES: pictures for placeholders. If empty, the folder "pictures" in `home`.
  std::filesystem::path pictures;
  // DIORAMA_BUNDLE: what `diorama bundle` wrote. If it is set, all but `home` are within it.
  std::filesystem::path bundle;
};

// An environment variable, or `otherwise` if it is unset or empty.
std::string Variable(const std::string& name, const std::string& otherwise = "");

// The variables' values, or else the XDG data folder and where Debian installs things.
Folders FoldersFromEnvironment();

// Where things are in `bundle`, with no home.
Folders FoldersOfBundle(const std::filesystem::path& bundle);

}  // namespace diorama
