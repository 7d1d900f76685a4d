package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
)

// readText reads a file the same however an editor saved it: UTF-8 or UTF-16,
// with or without a byte-order mark, with any line ends.
func readText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if order, ok := utf16Order(content); ok {
		if content, err = encoding.UTF16(order, encoding.UseBOM).NewDecoder().Bytes(content); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
	}
	text := strings.TrimSuffix(strings.TrimLeft(string(content), "\uFEFF"), "\x1A")
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("%s:%d: the text is not UTF-8, or holds a NUL character; save the file as plain UTF-8", path, number)
		}
	}
	return text, nil
}

// utf16Order knows UTF-16 by its mark, or by the zero half of a first character.
func utf16Order(content []byte) (encoding.Endianness, bool) {
	if len(content) < 2 {
		return encoding.BigEndian, false
	}
	if bytes.HasPrefix(content, []byte{0xFF, 0xFE}) || content[1] == 0 {
		return encoding.LittleEndian, true
	}
	return encoding.BigEndian, bytes.HasPrefix(content, []byte{0xFE, 0xFF}) || content[0] == 0
}

// printable spells out the characters that a terminal would obey, but for line
// breaks and tabs. Use it on whatever came from a job, a database or a file.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// oneLine is printable text with its white space closed up.
func oneLine(text string) string { return printable(strings.Join(strings.Fields(text), " ")) }
