// Words of a text, and what kind of value a word or a member's name suggests.
#ifndef PANECHECK_SRC_AGENT_RECORDING_TOKENS_H_
#define PANECHECK_SRC_AGENT_RECORDING_TOKENS_H_

#include <string>
#include <string_view>
#include <vector>

namespace panecheck::internal {

// Together they are the whole text. A word may hold hyphens, and colons and dots between digits, so
// that a UUID or a time is one. Any other character is a token of its own.
std::vector<std::string_view> Tokens(std::string_view text);

// "windowHandle" and "window_handle" give "window" and "handle".
std::vector<std::string> WordsOfName(std::string_view name);

// "id", "noteId", "handle", "ref".
bool NamesAnId(std::string_view name);
// "createdAt", "duration_ms".
bool NamesATime(std::string_view name);

// A UUID, a hash, a time.
bool LooksRandom(std::string_view token);
// Whether it is unlikely to occur twice by chance.
bool IsDistinctive(std::string_view token);
bool HasDigit(std::string_view token);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_TOKENS_H_
