#include "platform/web/url.h"

#include <curl/curl.h>

#include <memory>

namespace diorama {

using CurlText = std::unique_ptr<char, void (*)(void*)>;

std::string EscapeUrlPart(const std::string& text) {
  return CurlText(curl_easy_escape(nullptr, text.c_str(), static_cast<int>(text.size())), curl_free)
      .get();
}

std::string UnescapeUrl(const std::string& text) {
  int size = 0;
  const CurlText plain(
      curl_easy_unescape(nullptr, text.c_str(), static_cast<int>(text.size()), &size), curl_free);
  return {plain.get(), static_cast<size_t>(size)};
}

const char* MediaTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".txt") || name.ends_with(".jsonl")) return "text/plain; charset=utf-8";
  if (name.ends_with(".json")) return "application/json";
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".png")) return "image/png";
  if (name.ends_with(".jpg")) return "image/jpeg";
  if (name.ends_with(".woff2")) return "font/woff2";
  return name.ends_with(".glb") ? "model/gltf-binary" : "application/octet-stream";
}

}  // namespace diorama
