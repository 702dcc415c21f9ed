#include "platform/bucket/bucket.h"

#include <algorithm>
#include <pugixml.hpp>
#include <random>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "platform/web/url.h"

namespace diorama {
namespace {

using Reply = Transfers::Reply;

constexpr size_t kMaxPageBytes = size_t{16} << 20;
// The pause doubles, so the tries take 3 to 6 seconds in all.
constexpr int kTries = 7;
constexpr absl::Duration kFirstPause = absl::Milliseconds(50);
// How late a changed file of keys is read, and a source that is down is asked again.
constexpr absl::Duration kAskForKeysEvery = absl::Seconds(10);

bool IsBusy(const Reply& reply) {
  return reply.status == 429 || (reply.status >= 500 && reply.status != 501) ||
         reply.error == "RequestTimeout" || reply.error == "ConditionalRequestConflict";
}

bool DoubtsKeys(const Reply& reply) {
  return absl::StrContains(reply.error, "Token") || reply.error == "InvalidAccessKeyId" ||
         reply.error == "SignatureDoesNotMatch";
}

}  // namespace

absl::StatusOr<Bucket> Bucket::WithKeys(std::string url, const std::string& keys_file) {
  if (keys_file.empty()) return Bucket{std::move(url), BucketKeysFromVariables};
  RETURN_IF_ERROR(ReadBucketKeys(keys_file).status());
  return Bucket{std::move(url), std::bind_front(ReadBucketKeys, keys_file)};
}

absl::StatusOr<std::shared_ptr<BucketClient>> BucketClient::Make(Bucket bucket,
                                                                 const std::string& flag) {
  while (bucket.url.ends_with('/')) bucket.url.pop_back();
  if (!(bucket.url.starts_with("http://") || bucket.url.starts_with("https://")) ||
      bucket.url.find_first_of("@?# ") != std::string::npos) {
    return Invalid(flag, " needs the form https://HOST[:PORT]/BUCKET[/FOLDER]");
  }
  return std::make_shared<BucketClient>(std::move(bucket), flag);
}

std::string BucketClient::UrlOf(const std::string& name) const {
  return absl::StrCat(bucket_.url, "/", absl::StrReplaceAll(EscapeUrlPart(name), {{"%2F", "/"}}));
}

absl::StatusOr<std::string> BucketClient::Get(const std::string& name, size_t max_bytes) {
  ASSIGN_OR_RETURN(Tagged object, GetTagged(name, max_bytes));
  return std::move(object.bytes);
}

absl::StatusOr<BucketClient::Tagged> BucketClient::GetTagged(const std::string& name,
                                                             size_t max_bytes) {
  ASSIGN_OR_RETURN(Reply reply, Read("GET", name, max_bytes));
  return Tagged{std::move(reply.body), std::move(reply.etag)};
}

absl::Status BucketClient::Head(const std::string& name) { return Read("HEAD", name, 0).status(); }

absl::Status BucketClient::Put(const std::string& name, std::string_view bytes,
                               std::string_view type) {
  return Accepted(Try({"PUT", UrlOf(name), bytes, {"Content-Type: " + std::string(type)}}))
      .status();
}

absl::StatusOr<std::string> BucketClient::PutIf(const std::string& name, std::string_view bytes,
                                                const std::string& etag) {
  const std::string condition = etag.empty() ? "If-None-Match: *" : "If-Match: " + etag;
  ASSIGN_OR_RETURN(Reply reply,
                   Try({"PUT", UrlOf(name), bytes, {"Content-Type: text/plain", condition}}));
  if (reply.status == 412 || (reply.error == "NoSuchKey" && !etag.empty())) {
    return absl::AbortedError(UrlOf(name) + " was changed by another writer");
  }
  ASSIGN_OR_RETURN(reply, Accepted(std::move(reply)));
  return std::move(reply.etag);
}

absl::Status BucketClient::Delete(const std::string& name) {
  return Accepted(Try({"DELETE", UrlOf(name)})).status();
}

absl::Status BucketClient::Check(const std::string& folder) {
  const std::string name = folder + check_name_;
  const std::lock_guard lock(check_mutex_);
  RETURN_IF_ERROR(Put(name, ""));
  const absl::Status read = Accepted(Try({"GET", UrlOf(name)})).status();
  Delete(name).IgnoreError();
  if (read.ok()) has_read_ = true;
  return read;
}

// ListObjectsV2 is asked of the bucket's root. That is the host if the host names the bucket, and
// otherwise the first part of the path. Only the host can tell.
absl::Status BucketClient::List(
    const std::string& folder,
    const std::function<absl::Status(const std::vector<Listed>&)>& take) {
  const std::string url = UrlOf(folder);
  const size_t host_end = url.find('/', url.find("//") + 2);
  size_t root_end = host_end;
  for (std::string after;;) {
    const std::string prefix = UnescapeUrl(url.substr(root_end + 1));
    const std::string query =
        absl::StrCat("?list-type=2&prefix=", EscapeUrlPart(prefix),
                     after.empty() ? "" : "&start-after=" + EscapeUrlPart(prefix + after));
    const absl::StatusOr<Reply> reply =
        Accepted(Try({.verb = "GET",
                      .url = url.substr(0, std::max(root_end, host_end + 1)) + query,
                      .max_reply_bytes = kMaxPageBytes}));
    pugi::xml_document xml;
    if (reply.ok()) xml.load_string(reply->body.c_str());
    const pugi::xml_node result = xml.child("ListBucketResult");
    if (result.empty()) {
      if (absl::IsUnavailable(reply.status())) return reply.status();
      if (root_end > host_end || host_end == bucket_.url.size() || !after.empty()) {
        return absl::PermissionDeniedError(absl::StrCat(
            "cannot list ", url, ", which needs s3:ListBucket: ", reply.status().message()));
      }
      root_end = url.find('/', host_end + 1);
      continue;
    }
    std::vector<Listed> page;
    for (const pugi::xml_node object : result.children("Contents")) {
      const std::string key = object.child_value("Key");
      absl::Time written = absl::InfiniteFuture();
      absl::ParseTime(absl::RFC3339_full, object.child_value("LastModified"), &written, nullptr);
      if (key.starts_with(prefix)) page.push_back({key.substr(prefix.size()), written});
    }
    RETURN_IF_ERROR(take(page));
    if (!result.child("IsTruncated").text().as_bool()) return absl::OkStatus();
    if (page.empty() || page.back().name <= after) {
      return absl::InternalError(bucket_.url + " lists one page endlessly");
    }
    after = page.back().name;
  }
}

absl::StatusOr<BucketKeys> BucketClient::Keys() {
  const std::lock_guard lock(mutex_);
  if (const absl::Time now = absl::Now(); bucket_.keys && now >= renew_keys_) {
    const absl::StatusOr<BucketKeys> fresh = bucket_.keys();
    // While their source is down, the old ones serve until they expire.
    if (!fresh.ok() && (keys_.access_key.empty() || now >= keys_.expires)) return fresh.status();
    keys_ = fresh.value_or(keys_);
    const bool expires = fresh.ok() && keys_.expires != absl::InfiniteFuture();
    renew_keys_ = now + (expires ? (keys_.expires - now) / 2 : kAskForKeysEvery);
  }
  if (!region_.empty()) keys_.region = region_;
  return keys_;
}

absl::StatusOr<Reply> BucketClient::Try(Transfers::Request request) {
  bool renewed = false;
  for (int tries = 1;; ++tries) {
    ASSIGN_OR_RETURN(request.keys, Keys());
    ASSIGN_OR_RETURN(Reply reply, transfers_.Send(request));
    if (reply.status < 300 || tries == kTries) return reply;
    if (IsBusy(reply)) {
      // At random, or all who were refused together would come back together.
      std::random_device random;
      absl::SleepFor(kFirstPause * (1 << (tries - 1)) *
                     std::uniform_real_distribution(1.0, 2.0)(random));
    } else if (const std::lock_guard lock(mutex_);
               !reply.region.empty() && reply.region != request.keys.region) {
      region_ = reply.region;
    } else if (DoubtsKeys(reply) && !std::exchange(renewed, true)) {
      renew_keys_ = absl::InfinitePast();
    } else {
      return reply;
    }
  }
}

absl::StatusOr<Reply> BucketClient::Accepted(absl::StatusOr<Reply> reply) const {
  if (!reply.ok() || reply->status == 200 || reply->status == 204) return reply;
  const std::string message =
      absl::StrCat(bucket_.url, " answered ", reply->status, " ", reply->error);
  if (reply->status == 404 && reply->error != "NoSuchBucket") return absl::NotFoundError(message);
  if (IsBusy(*reply)) return absl::UnavailableError(message);
  return absl::PermissionDeniedError(
      absl::StrCat(message, "; check ", flag_, ", and --bucket-keys-file or the AWS_ variables"));
}

// To keys that may not list, S3 denies a missing object. So a denial means that, once these keys
// are known to read what is there.
absl::StatusOr<Reply> BucketClient::Read(const char* verb, const std::string& name,
                                         size_t max_bytes) {
  ASSIGN_OR_RETURN(Reply reply,
                   Try({.verb = verb, .url = UrlOf(name), .max_reply_bytes = max_bytes}));
  if (reply.status == 200) has_read_ = true;
  if (reply.status != 403 || !(reply.error.empty() || reply.error == "AccessDenied")) {
    return Accepted(std::move(reply));
  }
  if (!has_read_) RETURN_IF_ERROR(Check(name.substr(0, name.rfind('/') + 1)));
  return absl::NotFoundError(UrlOf(name) + " is missing");
}

}  // namespace diorama
