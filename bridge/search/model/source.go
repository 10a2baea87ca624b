package model

import (
	"github.com/tabwarden/tabwarden/bridge/internal/download"
	"github.com/tabwarden/tabwarden/bridge/search/internal/bert"
)

// piecesUpstream is the name that [bert.PiecesFile] has on Hugging Face.
const piecesUpstream = "sentencepiece.bpe.model"

// A File is one file of a model, as it must be.
type File struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// A Source is a model that can be downloaded.
type Source struct {
	// Name is its repository on Hugging Face.
	Name     string
	Revision string
	Files    []File
}

// Size is that of the download, in bytes.
func (s Source) Size() int64 { return sizeOf(s.Files) }

func sizeOf(files []File) (size int64) {
	for _, f := range files {
		size += f.Size
	}
	return size
}

func (s Source) address(mirror string, f File) string {
	if f.Name == bert.PiecesFile {
		f.Name = piecesUpstream
	}
	return download.HubAddress(mirror, s.Name, s.Revision, f.Name)
}

// Multilingual is the default model. It knows 50 languages, and matches a question in one to a page in another.
func Multilingual() Source {
	return Source{"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", []File{
		{bert.ConfigFile, 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
		{bert.TokenizerFile, 9081518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
		{bert.PiecesFile, 5069051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"},
		{bert.WeightsFile, 470641600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
	}}
}

// English is a fifth of the size and twice as fast, but knows no other language.
func English() Source {
	return Source{"sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", []File{
		{bert.ConfigFile, 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
		{bert.TokenizerFile, 466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
		{bert.WeightsFile, 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	}}
}
