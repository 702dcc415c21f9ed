#include "services/relations/handler.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/facts/relation_words.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "services/relations/relate.h"

namespace diorama::relations {
namespace {

// Kinds of thing, not objects: a full room has about a hundred.
constexpr int kMaxThings = 1000;
constexpr int kMaxWishes = 200;
constexpr int kMaxFallbacks = 200;

absl::Status CheckCount(int count, int limit, absl::string_view field) {
  if (count <= limit) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": ", count, " are over the limit of ", limit, "; send fewer"));
}

template <typename List>
absl::Status Append(const List& more, absl::string_view field, Names& names) {
  RETURN_IF_ERROR(CheckCount(more.size(), kMaxFallbacks, field));
  names.insert(names.end(), more.begin(), more.end());
  return absl::OkStatus();
}

absl::StatusOr<Relation> ReadWish(const v1::Relation& wish,
                                  const absl::flat_hash_set<std::string>& things) {
  ASSIGN_OR_RETURN(const std::string label, facts::ReadLabel(wish.label()));
  const bool knows_object =
      things.contains(wish.object()) || HasName(facts::kShellParts, wish.object());
  if (!things.contains(wish.subject()) || !knows_object) {
    return absl::InvalidArgumentError(
        absl::StrCat("wished: ", Quoted(knows_object ? wish.subject() : wish.object()),
                     " is not among the things; add it to them"));
  }
  Relation relation = {wish.subject(), label, wish.object(), 1, "request"};
  if (wish.has_gap()) relation.gap = wish.gap();
  return relation;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  ASSIGN_OR_RETURN(LoadedFacts loaded, LoadFacts(environment, manifest));
  return std::make_unique<Handler>(std::move(loaded));
}

absl::StatusOr<v1::RelateReply> Handler::Relate(const v1::RelateRequest& request) const {
  RETURN_IF_ERROR(CheckCount(request.things_size(), kMaxThings, "things"));
  RETURN_IF_ERROR(CheckCount(request.wished_size(), kMaxWishes, "wished"));
  Names place = {request.place().name()};
  RETURN_IF_ERROR(Append(request.place().lineage(), "place.lineage", place));

  std::vector<Names> things;
  absl::flat_hash_set<std::string> seen;
  for (const v1::Thing& thing : request.things()) {
    if (thing.name().empty()) return absl::InvalidArgumentError("things: give each one a name");
    if (!seen.insert(thing.name()).second) continue;
    Names& names = things.emplace_back(Names{thing.name()});
    RETURN_IF_ERROR(Append(thing.synonyms(), "things.synonyms", names));
    RETURN_IF_ERROR(Append(thing.lineage(), "things.lineage", names));
  }
  std::vector<Relation> wished;
  for (const v1::Relation& wish : request.wished()) {
    ASSIGN_OR_RETURN(wished.emplace_back(), ReadWish(wish, seen));
  }

  v1::RelateReply reply;
  for (const Relation& relation : relations::Relate(loaded_.facts, place, things, wished)) {
    v1::Relation& message = *reply.add_relations();
    message.set_subject(relation.subject);
    message.set_label(relation.label);
    message.set_object(relation.object);
    message.set_confidence(relation.confidence);
    message.set_source(relation.source);
    if (relation.gap) message.set_gap(*relation.gap);
  }
  return reply;
}

}  // namespace diorama::relations
