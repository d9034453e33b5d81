#include "base/typography.h"

#include "base/utf8.h"

static const Typographic characters[] = {
    {0x00A0, 0xA0, "a no-break space", " "},  {0x00AD, 0xAD, "a soft hyphen", ""},
    {0x2002, 0, "an en space", " "},          {0x2003, 0, "an em space", " "},
    {0x2007, 0, "a figure space", " "},       {0x2009, 0, "a thin space", " "},
    {0x200B, 0, "a zero-width space", ""},    {0x200C, 0, "a zero-width non-joiner", ""},
    {0x200D, 0, "a zero-width joiner", ""},   {0x200E, 0, "a left-to-right mark", ""},
    {0x2010, 0, "a typographic hyphen", "-"}, {0x2011, 0, "a non-breaking hyphen", "-"},
    {0x2012, 0, "a figure dash", "-"},        {0x2013, 0x96, "an en dash", "-"},
    {0x2014, 0x97, "an em dash", "-"},        {0x2015, 0, "a horizontal bar", "-"},
    {0x2018, 0x91, "a curly quote", "'"},     {0x2019, 0x92, "a curly quote", "'"},
    {0x201C, 0x93, "a curly quote", "\""},    {0x201D, 0x94, "a curly quote", "\""},
    {0x201E, 0x84, "a low quote", "\""},      {0x202F, 0, "a narrow no-break space", " "},
    {0x2060, 0, "a word joiner", ""},         {0x2212, 0, "a minus sign", "-"},
    {0x3000, 0, "an ideographic space", " "}, {0xFEFF, 0, "a byte-order mark", ""},
    {0xFF0C, 0, "a full-width comma", ","},   {0xFF0D, 0, "a full-width hyphen", "-"},
    {0xFF10, 0, "a full-width digit", "0"},   {0xFF11, 0, "a full-width digit", "1"},
    {0xFF12, 0, "a full-width digit", "2"},   {0xFF13, 0, "a full-width digit", "3"},
    {0xFF14, 0, "a full-width digit", "4"},   {0xFF15, 0, "a full-width digit", "5"},
    {0xFF16, 0, "a full-width digit", "6"},   {0xFF17, 0, "a full-width digit", "7"},
    {0xFF18, 0, "a full-width digit", "8"},   {0xFF19, 0, "a full-width digit", "9"},
    {0xFF1A, 0, "a full-width colon", ":"},   {0xFF1D, 0, "a full-width equals sign", "="},
};

const Typographic *typography_find(uint32_t code_point, char first_byte)
{
    for (size_t i = 0; i < COUNT_OF(characters); i++)
        if (code_point == UTF8_REPLACEMENT ? characters[i].windows_byte == (unsigned char)first_byte
                                           : characters[i].code_point == code_point)
            return &characters[i];
    return NULL;
}
