#pragma once

#include <optional>
#include <string>

#include "services/assets/finish/finish.h"
#include "services/assets/library/library.h"

// A Model.source is a listing's id and, after a "#", fields that are parted by ";":
// "scopia/tray#turned", "recipes/rug#2", "recipes/table#1;era=4;is=round;colour=2b4f9c".
namespace diorama::assets {

struct ModelSource {
  std::string id;
  Rendition rendition;  // With no size.
  Finish finish;
};

// With no finish; FinishedSource adds one.
std::string SourceText(const std::string& id, const Rendition& rendition);
std::string FinishedSource(const std::string& unfinished, const Finish& finish);

// Nothing if a field cannot be read.
std::optional<ModelSource> ParseSource(const std::string& text);

}  // namespace diorama::assets
