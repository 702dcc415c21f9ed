#include "platform/web/libcurl.h"

#include <dlfcn.h>

#include "absl/strings/str_cat.h"

namespace diorama::web {
namespace {

template <typename Function>
bool Find(void* library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(dlsym(library, name));
  return function != nullptr;
}

Libcurl Open() {
  Libcurl curl;
  decltype(&curl_global_init) global_init = nullptr;
  void* library = dlopen("libcurl.so.4", RTLD_LAZY);
  const bool is_whole = library != nullptr && Find(library, "curl_global_init", global_init) &&
                        Find(library, "curl_easy_init", curl.easy_init) &&
                        Find(library, "curl_easy_reset", curl.easy_reset) &&
                        Find(library, "curl_easy_cleanup", curl.easy_cleanup) &&
                        Find(library, "curl_easy_setopt", curl.easy_setopt) &&
                        Find(library, "curl_easy_perform", curl.easy_perform) &&
                        Find(library, "curl_easy_getinfo", curl.easy_getinfo) &&
                        Find(library, "curl_easy_header", curl.easy_header) &&
                        Find(library, "curl_easy_strerror", curl.easy_strerror) &&
                        Find(library, "curl_slist_append", curl.slist_append) &&
                        Find(library, "curl_slist_free_all", curl.slist_free_all);
  if (is_whole) {
    global_init(CURL_GLOBAL_DEFAULT);
  } else {
    curl.status = absl::FailedPreconditionError(
        absl::StrCat("cannot open libcurl: ", dlerror(), "; install the package libcurl4"));
  }
  return curl;
}

}  // namespace

const Libcurl& Curl() {
  static const Libcurl& curl = *new Libcurl(Open());
  return curl;
}

}  // namespace diorama::web
