#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/renderer/engine/export.h"

namespace diorama::renderer {
namespace {

// Godot's importer acts on these after "-" or "_", whatever digits follow.
constexpr std::array kGodotHints = {"col",     "convcol", "colonly", "convcolonly", "occ",
                                    "occonly", "navmesh", "noimp",   "rigid",       "vehicle",
                                    "wheel",   "loop",    "cycle",   "alpha",       "vcol"};

}  // namespace

std::string NodeNames::For(const std::string& id) {
  std::string name = id;
  for (char& c : name) {
    if (std::string_view(".:@/\\\"%$").find(c) != std::string_view::npos) c = '_';
  }
  const size_t end = name.find_last_not_of("0123456789_ ") + 1;
  const size_t sign = end == 0 ? std::string::npos : name.find_last_of("-_", end - 1);
  if (sign != std::string::npos &&
      HasName(kGodotHints, absl::AsciiStrToLower(name.substr(sign + 1, end - sign - 1)))) {
    name.erase(sign, 1);
    name[sign] = absl::ascii_toupper(name[sign]);
  }
  std::string unique = name;
  for (int copy = 2; !taken_.insert(unique).second; ++copy) unique = absl::StrCat(name, "_", copy);
  return unique;
}

}  // namespace diorama::renderer
