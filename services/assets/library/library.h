#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

inline constexpr char kPublicDomain[] = "CC0-1.0";

// As v1::Credit.
struct Credit {
  std::string title;
  std::string author;
  std::string licence;
  std::string library;
};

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
  Credit credit;
  // It was passed over when its library was curated, so it serves only if no other has its name.
  bool reserve = false;
  // A game's id for its own art. Such a model is never scaled, as the game's would not be.
  std::string prefab;
  bool box_only = false;      // A prefab of which only the size is known.
  bool is_users_own = false;  // It serves for the things that it is named for, at any scale.
  bool parametric = false;
  int variants = 1;
  std::string set;  // Models of one set take the same variant.
};

// One way to build a listing.
struct Rendition {
  glm::vec3 size{0.0F};
  int variant = 0;
  bool turned = false;  // By a quarter about +Y, before it is sized. Never a parametric model.
};

// Somewhere that models come from. Immutable and thread-safe.
class Library {
 public:
  virtual ~Library() = default;

  virtual const std::vector<Listing>& listings() const = 0;

  // Text that changes whenever any of its contents do.
  virtual const std::string& edition() const = 0;

  // Text that changes whenever what Build gives for `listings()[index]` could.
  virtual std::string Fingerprint(size_t index) const = 0;

  // A mesh that fills `rendition.size`, with its origin at the centre of its base.
  virtual absl::StatusOr<Mesh> Build(size_t index, const Rendition& rendition) const = 0;
};

}  // namespace diorama::assets
