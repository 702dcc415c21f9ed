#include "services/relations/handler.h"

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "common/bounds.h"
#include "common/request_source.h"
#include "common/status.h"
#include "common/words.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/overrule.h"
#include "services/relations/questions/topics.h"
#include "services/relations/relate.h"

namespace diorama::relations {
namespace {

// Kinds of thing, not objects: a full room has about a hundred.
constexpr int kMaxThings = 1000;
constexpr int kMaxWishes = 200;
constexpr int kMaxAnswers = 200;
constexpr int kMaxFallbacks = 200;

absl::Status CheckCounts(const v1::RelateRequest& request) {
  RETURN_IF_ERROR(CheckCount("things", request.things_size(), kMaxThings));
  RETURN_IF_ERROR(CheckCount("wished", request.wished_size(), kMaxWishes));
  RETURN_IF_ERROR(CheckCount("answers", request.answers_size(), kMaxAnswers));
  for (const v1::Thing& thing : request.things()) {
    if (thing.name().empty()) return Invalid("things: give each one a name");
    RETURN_IF_ERROR(CheckCount("things.synonyms", thing.synonyms_size(), kMaxFallbacks));
    RETURN_IF_ERROR(CheckCount("things.lineage", thing.lineage_size(), kMaxFallbacks));
  }
  return CheckCount("place.lineage", request.place().lineage_size(), kMaxFallbacks);
}

absl::StatusOr<Relation> ReadWish(const v1::Relation& wish,
                                  const absl::flat_hash_set<std::string>& things) {
  ASSIGN_OR_RETURN(const Label label, facts::ReadLabel(wish.label()));
  const bool knows_object = things.contains(wish.object()) || IsShellPart(wish.object());
  if (!things.contains(wish.subject()) || !knows_object) {
    return Invalid("wished: ", Quoted(knows_object ? wish.subject() : wish.object()),
                   " is not among the things; add it to them");
  }
  Relation relation = {{wish.subject(), label, wish.object()}, 1, kRequestSource};
  if (wish.has_gap()) relation.gap = wish.gap();
  return relation;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(LoadedFacts loaded, CurrentFacts(environment));
  return std::make_unique<Handler>(std::move(loaded), environment);
}

absl::StatusOr<v1::RelateReply> Handler::Relate(const v1::RelateRequest& request) const {
  RETURN_IF_ERROR(CheckCounts(request));
  Names place = {request.place().name()};
  place.insert(place.end(), request.place().lineage().begin(), request.place().lineage().end());
  std::vector<Topic> things;
  absl::flat_hash_set<std::string> seen;
  for (const v1::Thing& thing : request.things()) {
    if (seen.insert(thing.name()).second) things.push_back(TopicOf(thing));
  }
  std::vector<Relation> wished;
  for (const v1::Relation& wish : request.wished()) {
    ASSIGN_OR_RETURN(wished.emplace_back(), ReadWish(wish, seen));
  }

  std::vector<SourcedClaim> claims;
  for (const v1::Relation& answer : request.answers()) {
    const absl::StatusOr<Label> said = ReadCrowdLabel(answer.label());
    if (!said.ok()) return Invalid("answers: ", said.status().message());
    const facts::Catalog& names = loaded_.facts.things();
    claims.push_back(
        {{OwnName(names, answer.subject()), *said, OwnName(names, answer.object())}, "answer"});
  }
  ASSIGN_OR_RETURN(const std::vector<Claim> accepted, accepted_.In(request.crowd_version(), place));
  for (const Claim& claim : accepted) claims.push_back({claim});

  const Overruled known = Overrule(Priors(loaded_.facts, place, things), things, claims);
  if (opener_) opener_->Note(place, things);

  v1::RelateReply reply;
  reply.set_pairs(known.pairs);
  reply.set_backed_pairs(known.backed_pairs);
  for (const Relation& relation : Settle(wished, known.relations)) {
    v1::Relation& message = *reply.add_relations();
    WriteClaim(relation, message);
    message.set_confidence(relation.confidence);
    message.set_source(relation.source);
    if (relation.gap) message.set_gap(*relation.gap);
  }
  return reply;
}

}  // namespace diorama::relations
