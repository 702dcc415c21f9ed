#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/collection.h"
#include "services/assets/model_cache.h"
#include "services/assets/online/poly_haven.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {

// All that models are made from. Immutable.
struct Sources {
  Environment environment;
  Collection collection;
  PictureFolder pictures;
  OnlineSettings online;
};

// Settles where the models of one request come from: a local library if one has the thing, else
// Poly Haven if the request allows it, else a stand-in or a placeholder. Not thread-safe.
class Sourcing {
 public:
  // `sources` must outlive it. `collection` takes the place of theirs, if it is given.
  Sourcing(const Sources& sources, Selection selection, const Collection* collection = nullptr);

  // At least one, unless the selection omits. If an online library fails, it does without and makes
  // a note.
  absl::StatusOr<std::vector<ModelJob>> ForThing(const Wanted& wanted,
                                                 const std::vector<std::string>& place_styles,
                                                 uint32_t seed);

  // A pack's figure, if one can play it. Each call takes the next.
  std::optional<ModelJob> ForCharacter(const Wanted& wanted, uint32_t seed);

  // What the selection's kit has, with each one's hole.
  std::map<v1::StoredModel::Role, std::pair<ModelJob, v1::Opening>> ForKit() const;

  // At least one, best first; a library's name and a slash gives all that was added to it.
  // UNAVAILABLE if an online library fails and no other has a match.
  absl::StatusOr<std::vector<ModelJob>> ForWords(const std::string& words, size_t limit);

  // Whatever the selection. An added model is the one that the library had at `version`, if this
  // store knows of that. NOT_FOUND if no library has it.
  absl::StatusOr<ModelJob> ForSource(const std::string& source,
                                     const std::optional<glm::vec3>& size,
                                     const std::string& version);

  const std::vector<std::string>& notes() const { return notes_; }

 private:
  bool Wants(const char* online) const { return selection_.Wants(online, kPublicDomain); }
  // Empty if this store never had that version.
  absl::StatusOr<const v1::AddedModels*> AddedAt(const std::string& version);
  // Those of its best `limit` matches that could be had.
  Collection FetchFromPolyHaven(const Wanted& wanted, size_t limit);
  absl::StatusOr<ModelJob> ForPlaceholder(const std::string& name,
                                          const std::optional<glm::vec3>& size, bool ask_openverse);
  void Note(const std::string& library, const absl::Status& problem);

  const Sources& sources_;
  const Collection& collection_;
  Selection selection_;
  std::map<const Listing*, int> cast_;
  PolyHaven poly_haven_;
  WebSource openverse_;
  std::map<std::string, v1::AddedModels> added_at_;
  int online_searches_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace diorama::assets
