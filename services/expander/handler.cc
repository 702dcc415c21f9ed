#include "services/expander/handler.h"

#include <utility>

#include "common/status_macros.h"
#include "services/expander/expand.h"
#include "services/expander/knowledge.h"
#include "services/expander/messages.h"

namespace diorama::expander {

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(std::unique_ptr<Knowledge> knowledge, Knowledge::Open(environment));
  return std::make_unique<Handler>(std::move(knowledge));
}

Handler::Handler(std::unique_ptr<const Knowledge> knowledge) : knowledge_(std::move(knowledge)) {}

Handler::~Handler() = default;

absl::StatusOr<v1::ExpandReply> Handler::Expand(const v1::ExpandRequest& request) const {
  ASSIGN_OR_RETURN(const Query query, ReadQuery(request));
  ASSIGN_OR_RETURN(const Expansion expansion,
                   expander::Expand(knowledge_->lexicon(), knowledge_->harvests(), query));
  return ToReply(expansion, request.explain());
}

absl::StatusOr<v1::ListPlacesReply> Handler::ListPlaces(const v1::ListPlacesRequest&) const {
  return ListKnown(knowledge_->lexicon().facts);
}

absl::StatusOr<std::string> Handler::PlaceNamedIn(const std::string& prompt) const {
  v1::ExpandRequest request;
  request.set_prompt(prompt);
  ASSIGN_OR_RETURN(const Query query, ReadQuery(request));
  return expander::PlaceNamedIn(knowledge_->lexicon(), query.prompt);
}

const std::string& Handler::version() const { return knowledge_->version(); }

}  // namespace diorama::expander
