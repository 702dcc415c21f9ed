#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/mesh/mesh.h"
#include "diorama/v1/assets.pb.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

// Raise it with any change to the code that makes a model or finds its surfaces, so that what is in
// users' caches is made again.
inline constexpr int kConverterVersion = 4;
// The same for the code that reads a downloaded model.
inline constexpr int kImporterVersion = 2;

inline constexpr char kPublicDomain[] = "CC0-1.0";

// What is known of a model before it is built.
struct Listing {
  std::string library() const { return id.substr(0, id.find('/')); }

  // Unique. It starts with the library's name and a slash: "scopia/bed1".
  std::string id;
  // The things that it stands for, its own name first. With none, it is only found by its id.
  std::vector<std::string> names;
  // The places that it suits. None, or the word "plain" among them, suits any.
  std::vector<std::string> styles;
  glm::vec3 size{0.0F};  // Its own, in metres.
  v1::Credit credit;
  // It was passed over when its library was curated, so it serves only if no other has its name.
  bool reserve = false;
  // A game's id for its own art. Such a model is never scaled, as the game's would not be.
  std::string prefab;
  bool box_only = false;      // A prefab of which only the size is known.
  bool is_users_own = false;  // It serves for the things that it is named for, at any scale.
  bool parametric = false;
  int variants = 1;
  std::string set;  // Models of one set take the same variant.
  // The styles that a recipe can be built in, and other words that change it: "round", "glass".
  std::vector<std::string> eras;
  std::vector<std::string> kinds;
  // Things can stand in its middle, on this share of its width and depth, even in a hollow.
  float holds = 0;
  // As in v1::StoredModel, whose `words` are its `kinds`.
  std::string pack;
  v1::StoredModel::Role role = v1::StoredModel::THING;
  v1::Opening hole;
  v1::FullModel full;
};

// One way to build a listing.
struct Rendition {
  glm::vec3 size{0.0F};
  int variant = 0;
  bool turned = false;  // By a quarter about +Y, before it is sized. Never a parametric model.
  int era = -1;         // An index into Listing::eras, or none.
  std::vector<std::string> kinds;  // Some of Listing::kinds.
  std::string shows;               // What a recipe says or shows.
  bool broken = false;             // Library::Build leaves this to its caller.
};

// Somewhere that models come from. Immutable and thread-safe.
class Library {
 public:
  virtual ~Library() = default;

  const std::vector<Listing>& listings() const { return listings_; }

  // Text that changes whenever any of its contents do.
  const std::string& edition() const { return edition_; }

  // Text that changes whenever what Build gives for `listings()[index]` could.
  virtual std::string Fingerprint(size_t index) const = 0;

  // A mesh that fills `rendition.size`, with its origin at the centre of its base.
  virtual absl::StatusOr<Mesh> Build(size_t index, const Rendition& rendition) const = 0;

 protected:
  std::vector<Listing> listings_;
  std::string edition_;
};

// No side of a model is shorter or longer, in metres.
inline constexpr float kShortestSide = 0.001F;
inline constexpr float kLongestSide = 100.0F;

// Width, height and depth in metres: "0.6 x 0.9 x 0.5". Nothing for other text, or a side that is
// out of range.
std::optional<glm::vec3> ParseSize(absl::string_view text);

// Rounded to millimetres, and at least one.
v1::Size ToMessage(glm::vec3 size);
glm::vec3 FromMessage(const v1::Size& size);

v1::Credit MakeCredit(const std::string& title, const std::string& author,
                      const std::string& licence, const std::string& library);

// Whether `id` is safe in a URL and in a source: at most 300 letters, digits, - and _.
bool IsPlainId(const std::string& id);

// Adds those of a list like "Sofa, couch; settee" that `names` lacks.
void AddNames(const std::string& list, std::vector<std::string>& names);

}  // namespace diorama::assets
