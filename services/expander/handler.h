#pragma once

#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/expander.pb.h"
#include "platform/config/environment.h"
#include "services/expander/harvest/harvest.h"

namespace diorama::expander {

struct Prompt;
struct RoomExpander;

// The Expander service of expander.proto. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment);

  Handler(Lexicon lexicon, int threads) : lexicon_(std::move(lexicon)), threads_(threads) {}

  absl::StatusOr<v1::Brief> WriteBrief(const v1::Brief& draft) const;
  absl::StatusOr<v1::LookUpThingsReply> LookUpThings(const v1::LookUpThingsRequest& request) const;
  absl::StatusOr<v1::ExpandReply> Expand(const v1::ExpandRequest& request) const;
  absl::StatusOr<v1::ListPlacesReply> ListPlaces(const v1::ListPlacesRequest& request) const;

  // The place that a prompt is about, whether or not it is known: what to look up elsewhere.
  absl::StatusOr<std::string> PlaceNamedIn(const std::string& prompt) const;

  // Of the knowledge that it answers from.
  const std::string& version() const { return lexicon_.version; }
  const Lexicon& lexicon() const { return lexicon_; }

 private:
  absl::StatusOr<Prompt> Read(const std::string& words) const;
  // One room, from words that have been read. The request's own prompt is passed over.
  absl::StatusOr<v1::ExpandReply> ExpandRoom(Prompt prompt, const v1::ExpandRequest& request) const;
  RoomExpander Rooms() const;

  Lexicon lexicon_;
  HarvestCache harvests_;
  int threads_;
};

}  // namespace diorama::expander
