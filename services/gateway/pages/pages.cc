#include "services/gateway/pages/pages.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "platform/web/url.h"

namespace diorama::gateway {
namespace {

constexpr size_t kMaxFileBytes = size_t{32} << 20;

// Pictures and the textures of models are fetched by script, and so are shown from blob: addresses.
constexpr char kPolicy[] =
    "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

constexpr char kNotBuilt[] = R"(<!doctype html>
<html lang="en">
<meta name="color-scheme" content="dark light">
<title>Diorama</title>
<h1>Diorama is running, but its pages have not been built</h1>
<p>Run <code>scripts/install &amp;&amp; scripts/build web</code> in Diorama's folder, and reload.
If the pages are elsewhere, start the server with <code>DIORAMA_WEB</code> set to their folder.
<p>The API works without them: POST <code>{"prompt": "kitchen"}</code> to <code>/v1/scenes</code>.
)";

// Such a path cannot lead out of the folder, or to a hidden file.
bool IsPlain(std::string_view path) {
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '/' || c == '.' || c == '-' || c == '_';
  };
  return path.starts_with('/') && std::ranges::all_of(path, allowed) &&
         path.find("/.") == std::string_view::npos && path.find("//") == std::string_view::npos;
}

HttpResponse Served(int status, std::string_view name, std::string bytes) {
  // The name of each file in assets/ has the hash of its content.
  const bool immutable = name.starts_with("assets/");
  return {.status = status,
          .content_type = MediaTypeOf(name),
          .body = std::move(bytes),
          .headers = {{"Cache-Control", immutable ? "max-age=31536000, immutable" : "no-cache"},
                      {"Content-Security-Policy", kPolicy},
                      {"Referrer-Policy", "same-origin"},
                      {"X-Content-Type-Options", "nosniff"}}};
}

}  // namespace

std::filesystem::path PagesFolder() {
  std::error_code ignored;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return Variable("DIORAMA_WEB", program.parent_path().parent_path() / "share/diorama/web");
}

std::optional<HttpResponse> AnswerPage(const std::filesystem::path& folder,
                                       const HttpRequest& request) {
  const std::string& path = request.path;
  if (path.starts_with("/v1/") || !IsPlain(path)) return std::nullopt;
  std::string name = path == "/" ? "studio" : path.substr(1);
  if (name.find('.') == std::string::npos) name += "/index.html";
  absl::StatusOr<std::string> bytes = ReadFile(folder / name, kMaxFileBytes);
  if (bytes.ok()) return Served(200, name, *std::move(bytes));
  if (path == "/") return Served(503, name, kNotBuilt);
  return std::nullopt;
}

}  // namespace diorama::gateway
