#pragma once

#include <filesystem>
#include <optional>

#include "platform/http/http.h"

namespace diorama::gateway {

// Where the built web pages are: DIORAMA_WEB, or else share/diorama/web beside this program's bin
// folder, as both the build and an installation have it.
std::filesystem::path PagesFolder();

// The page or file in `folder` that a GET names: "/" is the studio, and "/catalog/" the page in
// that folder. Without built pages, "/" says how to build them. Empty for any other path.
std::optional<HttpResponse> AnswerPage(const std::filesystem::path& folder,
                                       const HttpRequest& request);

}  // namespace diorama::gateway
