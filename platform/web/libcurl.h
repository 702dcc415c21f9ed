// libcurl, opened on first use. To link it and the thirty libraries that it needs would add a fifth
// to the start of every command.
#pragma once

#include <curl/curl.h>

#include "absl/status/status.h"

namespace diorama::web {

struct Libcurl {
  decltype(&curl_easy_init) easy_init = nullptr;
  decltype(&curl_easy_reset) easy_reset = nullptr;
  decltype(&curl_easy_cleanup) easy_cleanup = nullptr;
  decltype(&curl_easy_setopt) easy_setopt = nullptr;
  decltype(&curl_easy_perform) easy_perform = nullptr;
  decltype(&curl_easy_getinfo) easy_getinfo = nullptr;
  decltype(&curl_easy_header) easy_header = nullptr;
  decltype(&curl_easy_strerror) easy_strerror = nullptr;
  decltype(&curl_slist_append) slist_append = nullptr;
  decltype(&curl_slist_free_all) slist_free_all = nullptr;
  // FAILED_PRECONDITION if it is not installed. No function may then be called.
  absl::Status status;
};

// Thread-safe.
const Libcurl& Curl();

}  // namespace diorama::web
