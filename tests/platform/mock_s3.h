#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "platform/blobs/content_hash.h"
#include "platform/bucket/bucket.h"
#include "platform/http/http_server.h"

namespace diorama {

// Answers PutObject, GetObject, HeadObject, DeleteObject and ListObjectsV2 as S3's API reference
// says, for the bucket "scenes". Change it only between requests.
class MockS3 {
 public:
  struct Object {
    std::string bytes;
    absl::Time written = absl::Now();
  };

  static HttpResponse Error(int status, const std::string& code) {
    return {status, "application/xml", "<Error><Code>" + code + "</Code></Error>"};
  }

  std::string Url(const std::string& path) const {
    return "http://" + server_->address().ToString() + "/" + path;
  }
  std::shared_ptr<BucketClient> Named(const std::string& path) const {
    return *BucketClient::Make({Url(path), [] { return BucketKeys{"key", "secret"}; }}, "--bucket");
  }

  std::map<std::string, Object> objects;  // By key.
  std::deque<HttpResponse> next_answers;
  std::vector<std::string> requests;  // "PUT /scenes/key"
  std::string access_key = "key";
  std::string session_token;
  std::string region = "us-east-1";
  std::string root = "/scenes/";  // "/" if the host names the bucket.
  bool may_list = true;
  bool may_read = true;

 private:
  HttpResponse Answer(const HttpRequest& request) {
    const std::lock_guard lock(mutex_);
    requests.push_back(request.method + " " + request.path);
    if (!next_answers.empty()) {
      HttpResponse answer = next_answers.front();
      next_answers.pop_front();
      return answer;
    }
    const std::string signature = request.Header("authorization");
    if (signature.empty() ||
        !request.Header("x-amz-content-sha256").starts_with(ContentHash(request.body))) {
      return Error(403, "AccessDenied");
    }
    if (!absl::StrContains(signature, "Credential=" + access_key + "/")) {
      return Error(403, "InvalidAccessKeyId");
    }
    if (request.Header("x-amz-security-token") != session_token) return Error(400, "ExpiredToken");
    if (!absl::StrContains(signature, "/" + region + "/s3/")) {
      HttpResponse refusal = Error(400, "AuthorizationHeaderMalformed");
      refusal.headers = {{"x-amz-bucket-region", region}};
      return refusal;
    }
    if (request.path == root || request.path + "/" == root) return List(request);
    if (request.path == "/") return {.body = "<ListAllMyBucketsResult/>"};
    if (!request.path.starts_with(root)) return Error(404, "NoSuchBucket");
    return AnswerFor(request.path.substr(root.size()), request);
  }

  HttpResponse AnswerFor(const std::string& key, const HttpRequest& request) {
    const auto etag = [&] { return '"' + ContentHash(objects[key].bytes) + '"'; };
    if (request.method == "DELETE") {
      objects.erase(key);
      return {.status = 204};
    }
    if (request.method == "PUT") {
      const std::string wanted = request.Header("if-match");
      if (!wanted.empty() && !objects.contains(key)) return Error(404, "NoSuchKey");
      if (objects.contains(key) &&
          (request.Header("if-none-match") == "*" || (!wanted.empty() && wanted != etag()))) {
        return Error(412, "PreconditionFailed");
      }
      objects[key] = {request.body};
      return {.headers = {{"ETag", etag()}}};
    }
    if (!may_read || (!may_list && !objects.contains(key))) return Error(403, "AccessDenied");
    if (!objects.contains(key)) return Error(404, "NoSuchKey");
    return {.body = objects[key].bytes, .headers = {{"ETag", etag()}}};
  }

  // Two keys to a page.
  HttpResponse List(const HttpRequest& request) const {
    if (!may_list) return Error(403, "AccessDenied");
    std::vector<std::string> keys;
    for (const auto& [key, object] : objects) {
      if (key.starts_with(request.Parameter("prefix")) && key > request.Parameter("start-after")) {
        keys.push_back(absl::StrCat(
            "<Contents><Key>", key, "</Key><LastModified>",
            absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", object.written, absl::UTCTimeZone()),
            "</LastModified></Contents>"));
      }
    }
    const std::string more = keys.size() > 2 ? "true" : "false";
    keys.resize(2);
    return {.body = "<ListBucketResult><IsTruncated>" + more + "</IsTruncated>" + keys[0] +
                    keys[1] + "</ListBucketResult>"};
  }

  std::mutex mutex_;
  std::unique_ptr<HttpServer> server_ = *HttpServer::Start(
      {"127.0.0.1"},
      [this](const HttpRequest& request, const HttpStream&) { return Answer(request); });
};

}  // namespace diorama
