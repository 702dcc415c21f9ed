#include "platform/bucket/bucket_keys.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <map>
#include <pugixml.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "platform/bucket/transfer.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "platform/web/url.h"

namespace diorama {
namespace {

using Fields = std::map<std::string, std::string>;

std::string Region() {
  return Variable("AWS_REGION", Variable("AWS_DEFAULT_REGION", BucketKeys().region));
}

absl::StatusOr<std::string> Ask(const Transfers::Request& request) {
  ASSIGN_OR_RETURN(Transfers::Reply reply, Transfers().Send(request));
  if (reply.status == 200) return std::move(reply.body);
  const std::string message = absl::StrCat(request.url, " answered ", reply.status, " ",
                                           reply.error, " when asked for the bucket's keys");
  if (reply.status == 429 || reply.status >= 500 || reply.error == "Throttling" ||
      reply.error == "IDPCommunicationError") {
    return absl::UnavailableError(message);
  }
  return absl::PermissionDeniedError(message + "; check the service account and its role");
}

absl::StatusOr<BucketKeys> Issued(Fields fields, const char* token, const std::string& url) {
  BucketKeys keys{fields["AccessKeyId"], fields["SecretAccessKey"], fields[token], Region()};
  if (!keys.access_key.empty() &&
      absl::ParseTime(absl::RFC3339_full, fields["Expiration"], &keys.expires, nullptr)) {
    return keys;
  }
  return absl::UnavailableError(url + " answered with no keys for the bucket");
}

// STS's AssumeRoleWithWebIdentity. The kubelet renews the token in its file.
absl::StatusOr<BucketKeys> AssumeRole(const std::string& token_file) {
  const std::string url = Variable("AWS_ENDPOINT_URL_STS", Variable("AWS_ENDPOINT_URL"));
  if (url.empty()) {
    return Invalid("AWS_WEB_IDENTITY_TOKEN_FILE needs AWS_ENDPOINT_URL_STS (in the chart, ",
                   "serviceAccount.stsUrl), such as https://sts.", Region(), ".amazonaws.com");
  }
  ASSIGN_OR_RETURN(const std::string token, ReadSecret("AWS_WEB_IDENTITY_TOKEN_FILE", token_file));
  const std::string form =
      absl::StrCat("Action=AssumeRoleWithWebIdentity&Version=2011-06-15&RoleArn=",
                   EscapeUrlPart(Variable("AWS_ROLE_ARN")),
                   "&RoleSessionName=", EscapeUrlPart(Variable("AWS_ROLE_SESSION_NAME", "diorama")),
                   "&WebIdentityToken=", EscapeUrlPart(token));
  ASSIGN_OR_RETURN(const std::string reply, Ask({"POST", url, form}));
  pugi::xml_document xml;
  xml.load_string(reply.c_str());
  Fields fields;
  for (const pugi::xml_node field : xml.select_node("//Credentials").node()) {
    fields[field.name()] = field.child_value();
  }
  return Issued(std::move(fields), "SessionToken", url);
}

absl::StatusOr<BucketKeys> AskAgent(const std::string& url) {
  constexpr char kTokenFile[] = "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE";
  std::string token = Variable("AWS_CONTAINER_AUTHORIZATION_TOKEN");
  if (const std::string file = Variable(kTokenFile); !file.empty()) {
    ASSIGN_OR_RETURN(token, ReadSecret(kTokenFile, file));
  }
  ASSIGN_OR_RETURN(const std::string reply, Ask({"GET", url, "", {"Authorization: " + token}}));
  Fields fields;
  if (google::protobuf::Struct json;
      google::protobuf::util::JsonStringToMessage(reply, &json).ok()) {
    for (const auto& [name, value] : json.fields()) fields[name] = value.string_value();
  }
  return Issued(std::move(fields), "Token", url);
}

}  // namespace

absl::StatusOr<BucketKeys> ReadBucketKeys(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadSecret("--bucket-keys-file", path));
  Fields values;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::StartsWith(line, "[") && values.contains("aws_access_key_id")) break;
    const std::pair<absl::string_view, absl::string_view> sides =
        absl::StrSplit(line, absl::MaxSplits('=', 1));
    values.emplace(absl::AsciiStrToLower(absl::StripAsciiWhitespace(sides.first)),
                   absl::StripAsciiWhitespace(sides.second));
  }
  values.emplace("region", Region());
  BucketKeys keys{values["aws_access_key_id"], values["aws_secret_access_key"],
                  values["aws_session_token"], values["region"]};
  if (!keys.access_key.empty() && !keys.secret_key.empty()) return keys;
  return Invalid("--bucket-keys-file ", path,
                 " needs lines for aws_access_key_id= and aws_secret_access_key=");
}

absl::StatusOr<BucketKeys> BucketKeysFromVariables() {
  BucketKeys keys{Variable("AWS_ACCESS_KEY_ID"), Variable("AWS_SECRET_ACCESS_KEY"),
                  Variable("AWS_SESSION_TOKEN"), Region()};
  if (!keys.access_key.empty()) return keys;
  const std::string token_file = Variable("AWS_WEB_IDENTITY_TOKEN_FILE");
  if (!token_file.empty()) return AssumeRole(token_file);
  const std::string agent = Variable("AWS_CONTAINER_CREDENTIALS_FULL_URI");
  return agent.empty() ? keys : AskAgent(agent);
}

}  // namespace diorama
