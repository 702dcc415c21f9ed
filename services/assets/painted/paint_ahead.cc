// A step of the build: writes the definition of PaintedAhead().
//
// usage: paint_ahead FILE.cc

#include <fstream>
#include <memory>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/mesh/texture_shelf.h"
#include "common/mesh/textures.h"
#include "services/assets/finish/stuffs.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::string rows;
  const auto literal = [](const std::string& bytes) {
    return absl::StrCat("{\"", absl::CEscape(bytes), "\", ", bytes.size(), "}");
  };
  const auto shelf = std::make_shared<const diorama::TextureShelf>(diorama::TextureShelf{
      .find = [](const std::string& /*key*/) { return std::string(); },
      .keep =
          [&](const std::string& key, const std::string& bytes) {
            absl::StrAppend(&rows, "  {", literal(key), ",\n   ", literal(bytes), "},\n");
          }});
  diorama::UseTextureShelf(shelf);
  for (const std::string_view name : diorama::TextureNames()) {
    diorama::MakeTexture(name, glm::vec3(diorama::assets::kTextureGrey));
  }
  // No two question marks may meet, lest they start a trigraph.
  std::string escaped;
  for (const char c : rows) escaped.append(c == '?' ? 1 : 0, '\\').push_back(c);
  std::ofstream file(argv[1]);
  file << "#include \"services/assets/painted/painted_ahead.h\"\n"
       << "namespace diorama::assets {\n"
       << "constexpr PaintedTexture kAll[] = {\n"
       << escaped << "};\n"
       << "std::span<const PaintedTexture> PaintedAhead() { return kAll; }\n"
       << "}\n";
  return file.flush() ? 0 : 1;
}
