#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/time/clock.h"
#include "src/base/text.h"
#include "src/session/templates.h"

namespace panecheck::internal::session {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

int64_t Between(int64_t a, int64_t b) {
  static thread_local std::mt19937_64 generator{std::random_device()()};
  return std::uniform_int_distribution<int64_t>(std::min(a, b), std::max(a, b))(generator);
}

template <typename List>
auto OneOf(const List& list) {
  return list[static_cast<size_t>(Between(0, static_cast<int64_t>(list.size()) - 1))];
}

std::string OptionOf(const HelperCall& call, const std::string& name,
                     const std::string& otherwise = "") {
  return call.options.count(name) != 0 ? call.options.at(name) : otherwise;
}

absl::StatusOr<double> NumberOf(const HelperCall& call, const std::string& name, double otherwise) {
  if (call.options.count(name) == 0 ||
      (absl::SimpleAtod(call.options.at(name), &otherwise) && std::abs(otherwise) < 1e15))
    return otherwise;
  return Invalid(Cat("The option ", name, " must be a number."));
}

// Each # becomes a digit and each % a hexadecimal one.
std::string Filled(std::string form) {
  for (char& c : form) c = c == '#' ? OneOf(kDigits) : c == '%' ? OneOf(kHexDigits) : c;
  return form;
}

absl::StatusOr<std::string> RandomValue(const HelperCall& call) {
  const std::string type = AsciiLower(OptionOf(call, "type", "alphanumeric"));
  if (type == "uuid") return RandomUuid();
  const std::map<std::string, std::string> alphabets = {
      {"alphanumeric", Cat(kLetters, kDigits)},
      {"alphabetic", Cat(kLetters)},
      {"numeric", Cat(kDigits)},
      {"hexadecimal", Cat(kHexDigits)},
      {"alphanumeric_and_symbols", Cat(kLetters, kDigits, "!@#$%^&*()_+-=[]|;:,.<>?")}};
  PC_ASSIGN_OR_RETURN(const double length, NumberOf(call, "length", 10));
  if (alphabets.count(type) == 0) return Invalid(Cat("randomValue has no type ", Quote(type), "."));
  if (length < 0 || length > 1e6) return Invalid("The length must be from 0 to 1000000.");
  std::string value(static_cast<size_t>(length), ' ');
  for (char& c : value) {
    c = OneOf(alphabets.at(type));
    if (OptionOf(call, "uppercase") == "true") c = static_cast<char>(std::toupper(c));
  }
  return value;
}

template <int kDecimals>
absl::StatusOr<std::string> RandomNumber(const HelperCall& call) {
  constexpr double kSteps = kDecimals == 0 ? 1 : 100;
  PC_ASSIGN_OR_RETURN(const double lower, NumberOf(call, "lower", 0));
  PC_ASSIGN_OR_RETURN(const double upper, NumberOf(call, "upper", 100));
  return FormatFixed(
      static_cast<double>(Between(std::llround(lower * kSteps), std::llround(upper * kSteps))) /
          kSteps,
      kDecimals);
}

// Formats a time with a Java date pattern, such as "yyyy-MM-dd'T'HH:mm".
std::string FormatAsJava(const std::string& pattern, absl::Time time, absl::TimeZone zone) {
  static const auto* const kFields = new std::map<std::string, std::string>{
      {"yyyy", "%Y"},  {"yy", "%y"}, {"MMMM", "%B"}, {"MMM", "%b"}, {"MM", "%m"}, {"M", "%m"},
      {"dd", "%d"},    {"d", "%d"},  {"EEEE", "%A"}, {"EEE", "%a"}, {"HH", "%H"}, {"H", "%H"},
      {"hh", "%I"},    {"h", "%I"},  {"mm", "%M"},   {"m", "%M"},   {"ss", "%S"}, {"s", "%S"},
      {"SSS", "%E3f"}, {"a", "%p"},  {"z", "%Z"},    {"Z", "%z"}};
  std::string text;
  for (size_t at = 0, end = 0; at < pattern.size(); at = end) {
    const bool quoted = pattern[at] == '\'';
    end = std::min(quoted ? pattern.find('\'', at + 1) : pattern.find_first_not_of(pattern[at], at),
                   pattern.size());
    const std::string run = pattern.substr(at, end - at);
    const auto field = kFields->find(run);
    const std::string part = field == kFields->end() ? run.substr(quoted ? 1 : 0)
                                                     : absl::FormatTime(field->second, time, zone);
    text += field != kFields->end() && run.size() == 1 && part.size() == 2 && part[0] == '0'
                ? part.substr(1)
                : part;
    end += quoted ? 1 : 0;
  }
  return text;
}

absl::StatusOr<std::string> Now(const HelperCall& call) {
  const std::map<std::string, int64_t> seconds = {
      {"second", 1},     {"minute", 60},       {"hour", 3600},      {"day", 86'400},
      {"week", 604'800}, {"month", 2'592'000}, {"year", 31'536'000}};
  int count = 0;
  std::string unit;
  if (!RE2::FullMatch(AsciiLower(OptionOf(call, "offset", "0 seconds")),
                      R"(\s*([-+]?\d{1,6})\s*([a-z]+?)s?\s*)", &count, &unit) ||
      seconds.count(unit) == 0) {
    return Invalid("An offset is written like '-3 days'.");
  }
  absl::TimeZone zone;
  const std::string zone_name = OptionOf(call, "timezone", "UTC");
  if (!RE2::FullMatch(zone_name, R"(\w[\w/+-]*)") || !absl::LoadTimeZone(zone_name, &zone))
    return Invalid(Cat("There is no time zone ", Quote(zone_name), "."));
  const absl::Time time = absl::Now() + absl::Seconds(count * seconds.at(unit));
  const std::string format = OptionOf(call, "format");
  if (format == "epoch" || format == "unix")
    return Cat(format == "unix" ? absl::ToUnixSeconds(time) : absl::ToUnixMillis(time));
  return format.empty() ? ReplaceAll(absl::FormatTime(absl::RFC3339_sec, time, zone), "+00:00", "Z")
                        : FormatAsJava(format, time, zone);
}

// Each form lists alternatives separated by "|", and <Group.field> inserts another field. The
// hosts, addresses and numbers come from ranges reserved for examples.
std::optional<std::string> Fake(const std::string& field) {
  static const auto* const kForms = new std::map<std::string, std::string>{
      {"Name.first_name",
       "Ada|Bruno|Chen|Dara|Emil|Farah|Goran|Hana|Ivo|Jun|Kira|Luis|Mona|Nils|Omar|Priya"},
      {"Name.last_name",
       "Abe|Brandt|Costa|Diaz|Eze|Fox|Gill|Haas|Ito|Jensen|Khan|Lind|Moreau|Novak|Okafor|Park"},
      {"Name.full_name", "<Name.first_name> <Name.last_name>"},
      {"Name.prefix", "Mr.|Ms.|Mrs.|Dr."},
      {"Name.suffix", "Jr.|Sr.|II|III|PhD"},
      {"Address.street", "<Address.street_number> <Address.street_name>"},
      {"Address.street_name",
       "<Name.last_name> Street|<Name.last_name> Road|<Name.last_name> Avenue"},
      {"Address.street_number", "1#|2##|3###"},
      {"Address.city", "Ashford|Bayview|Clifton|Dover|Elmwood|Fairview|Greenville|Hudson"},
      {"Address.state", "Alaska|Colorado|Georgia|Maine|Nevada|Ohio|Oregon|Texas"},
      {"Address.state_abbrev", "AK|CO|GA|ME|NV|OH|OR|TX"},
      {"Address.country", "Brazil|Canada|Germany|India|Japan|Kenya|Norway|Peru"},
      {"Address.country_code", "BR|CA|DE|IN|JP|KE|NO|PE"},
      {"Address.postcode", "#####"},
      {"Phone.number", "2##55501##"},
      {"Phone.number_formatted", "(2##) 555-01##"},
      {"Internet.email", "<Internet.username>@example.com"},
      {"Internet.username", "<Lorem.word>####"},
      {"Internet.url", "https://<Lorem.word>.example.com/<Lorem.word>"},
      {"Internet.ipv4", "192.0.2.1#|198.51.100.2#|203.0.113.1##"},
      {"Internet.ipv6", "2001:db8:%%%%:%%%%:%%%%:%%%%:%%%%:%%%%"},
      {"Internet.mac", "02:%%:%%:%%:%%:%%"},
      {"Company.name", "<Name.last_name> <Company.suffix>"},
      {"Company.suffix", "Inc|LLC|Ltd|Group"},
      {"Company.profession", "Architect|Baker|Chemist|Designer|Engineer|Nurse|Teacher"},
      {"Lorem.word",
       "lorem|ipsum|dolor|amet|elit|tempor|labore|magna|veniam|nostrud|aliquip|culpa"},
      {"Lorem.sentence", "Lorem <Lorem.word> <Lorem.word> <Lorem.word> <Lorem.word>."},
      {"Lorem.paragraph", "<Lorem.sentence> <Lorem.sentence> <Lorem.sentence>"},
      {"Finance.credit_card", "4111111111111111|4242424242424242|5555555555554444"},
      {"Finance.currency", "USD|EUR|GBP|JPY|CHF|INR"},
      {"Misc.uuid", "%%%%%%%%-%%%%-4%%%-a%%%-%%%%%%%%%%%%"},
      {"Misc.boolean", "true|false"},
      {"Misc.date", "20<Misc.hour>-1<Misc.tail>-1#"},
      {"Misc.time", "<Misc.hour>:3#:4#"},
      {"Misc.timestamp", "1#########"},
      {"Misc.digit", "#"},
      {"Misc.hour", "0#|1#"},
      {"Misc.tail", "0|1|2"}};
  const auto form = kForms->find(field);
  if (form == kForms->end()) return std::nullopt;
  std::string text = Filled(OneOf(Split(form->second, '|')));
  for (size_t open = 0; (open = text.find('<')) != std::string::npos;) {
    const size_t size = text.find('>', open) - open;
    text.replace(open, size + 1, Fake(text.substr(open + 1, size - 1)).value_or(""));
  }
  return text;
}

absl::StatusOr<std::string> Faker(const HelperCall& call) {
  if (std::optional<std::string> value = Fake(call.arguments[0])) return *std::move(value);
  return Invalid(Cat("faker has no field ", Quote(call.arguments[0]), "."));
}

absl::StatusOr<std::string> Cut(const HelperCall& call) {
  return ReplaceAll(call.arguments[0], call.arguments[1], "");
}

absl::StatusOr<std::string> Replaced(const HelperCall& call) {
  if (call.arguments[0].size() * call.arguments[2].size() > (size_t{1} << 26))
    return Invalid("The text would be too long.");
  return ReplaceAll(call.arguments[0], call.arguments[1], call.arguments[2]);
}

absl::StatusOr<std::string> Substring(const HelperCall& call) {
  const std::u32string letters = DecodeUtf8(call.arguments[0]).value_or(U"");
  const auto size = static_cast<double>(letters.size());
  PC_ASSIGN_OR_RETURN(const double start, NumberOf(call, "start", 0));
  PC_ASSIGN_OR_RETURN(const double end, NumberOf(call, "end", size));
  const double from = std::clamp(start, 0.0, size);
  return EncodeUtf8(letters.substr(static_cast<size_t>(from),
                                   static_cast<size_t>(std::clamp(end, from, size) - from)));
}

constexpr std::array<Helper, 8> kHelpers = {{{"randomValue", 0, true, RandomValue},
                                             {"randomInt", 0, true, RandomNumber<0>},
                                             {"randomDecimal", 0, true, RandomNumber<2>},
                                             {"now", 0, true, Now},
                                             {"faker", 1, true, Faker},
                                             {"cut", 2, false, Cut},
                                             {"replace", 3, false, Replaced},
                                             {"substring", 1, false, Substring}}};

}  // namespace

const Helper* FindHelper(std::string_view name) {
  const auto found = std::find_if(kHelpers.begin(), kHelpers.end(),
                                  [&](const Helper& helper) { return helper.name == name; });
  return found == kHelpers.end() ? nullptr : &*found;
}

std::string RandomUuid() { return *Fake("Misc.uuid"); }

}  // namespace panecheck::internal::session
