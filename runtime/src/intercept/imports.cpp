#include "intercept/imports.hpp"

#include "os/locks.hpp"

#include <cstring>
#include <utility>

#if defined(_WIN32)
#include <array>
#include <filesystem>

#include <windows.h>

#include <psapi.h>
#elif defined(__ELF__)
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace clembed::detail {

#if defined(_WIN32)

namespace {

void add_imports(HMODULE module, std::vector<Import>& imports) {
    const auto* const base = reinterpret_cast<const char*>(module);
    const auto* const headers = reinterpret_cast<const IMAGE_NT_HEADERS*>(
        base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    std::array<wchar_t, MAX_PATH> path{};
    GetModuleFileNameW(module, path.data(), MAX_PATH);
    for (const auto* library = reinterpret_cast<const IMAGE_IMPORT_DESCRIPTOR*>(base + table);
         table != 0 && library->Name != 0; ++library) {
        const auto* entry = reinterpret_cast<const IMAGE_THUNK_DATA*>(base + library->OriginalFirstThunk);
        const auto* slot = reinterpret_cast<const void* const*>(base + library->FirstThunk);
        for (; library->OriginalFirstThunk != 0 && entry->u1.AddressOfData != 0; ++entry, ++slot) {
            if (IMAGE_SNAP_BY_ORDINAL(entry->u1.Ordinal))
                continue;
            const char* const name = base + entry->u1.AddressOfData + offsetof(IMAGE_IMPORT_BY_NAME, Name);
            if (std::strncmp(name, "cl", 2) == 0)
                imports.push_back({std::filesystem::path(path.data()).u8string(), name, *slot});
        }
    }
}

} // namespace

std::vector<Import> opencl_imports() {
    std::vector<HMODULE> modules(4096);
    DWORD size = 0;
    K32EnumProcessModules(GetCurrentProcess(), modules.data(),
                          static_cast<DWORD>(modules.size() * sizeof(HMODULE)), &size);
    std::vector<Import> imports;
    for (std::size_t i = 0; i < size / sizeof(HMODULE) && i < modules.size(); ++i) {
        // The reference keeps another thread from unloading it meanwhile.
        HMODULE held = nullptr;
        if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, reinterpret_cast<LPCWSTR>(modules[i]),
                               &held) != 0) {
            add_imports(held, imports);
            FreeLibrary(held);
        }
    }
    return imports;
}

#elif defined(__ELF__)

namespace {

ElfW(Addr) page_size() {
    return static_cast<ElfW(Addr)>(sysconf(_SC_PAGESIZE));
}

ElfW(Addr) page_of(ElfW(Addr) address) {
    return address - address % page_size();
}

const void* object_of(const void* address) {
    Dl_info object{};
    dladdr(address, &object);
    return object.dli_fbase;
}

// The dynamic section of the executable or of one library.
class DynamicSection {
public:
    explicit DynamicSection(const link_map& object)
        : name_(object.l_name), base_(object.l_addr), entries_(object.l_ld) {}

    explicit DynamicSection(const dl_phdr_info& object) : name_(object.dlpi_name), base_(object.dlpi_addr) {
        for (std::size_t i = 0; i < object.dlpi_phnum; ++i) {
            const ElfW(Phdr)& segment = object.dlpi_phdr[i];
            if (segment.p_type == PT_DYNAMIC)
                entries_ = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
            if (segment.p_type == PT_GNU_RELRO)
                read_only_ = {page_of(base_ + segment.p_vaddr),
                              page_of(base_ + segment.p_vaddr + segment.p_memsz)};
        }
    }

    void add_imports(std::vector<Import>& imports) const {
        // Skip the other libraries: a driver's compiler has many thousands of relocations, and this runs
        // before each build.
        if (!links_loader())
            return;
        // Relative relocations name no symbol. They come first, and DT_RELACOUNT says how many to skip.
        add_from<ElfW(Rela)>(DT_RELA, value(DT_RELACOUNT), value(DT_RELASZ), imports);
        add_from<ElfW(Rel)>(DT_REL, value(DT_RELCOUNT), value(DT_RELSZ), imports);
        if (value(DT_PLTREL) == DT_RELA)
            add_from<ElfW(Rela)>(DT_JMPREL, 0, value(DT_PLTRELSZ), imports);
        else
            add_from<ElfW(Rel)>(DT_JMPREL, 0, value(DT_PLTRELSZ), imports);
    }

    bool has_version(const ElfW(Sym) * symbol) const {
        return value(DT_VERSYM) != 0 &&
               table<ElfW(Half)>(DT_VERSYM)[symbol - table<ElfW(Sym)>(DT_SYMTAB)] > VER_NDX_GLOBAL;
    }

private:
    // Any name with "OpenCL" counts, since an application may ship the loader as libOpenCL-1a2b.so or the
    // like.
    bool links_loader() const {
        for (const ElfW(Dyn)* entry = entries_; entry != nullptr && entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == DT_NEEDED &&
                std::strstr(table<char>(DT_STRTAB) + entry->d_un.d_val, "OpenCL") != nullptr)
                return true;
        return false;
    }

    ElfW(Addr) value(long tag) const {
        for (const ElfW(Dyn)* entry = entries_; entry != nullptr && entry->d_tag != DT_NULL; ++entry)
            if (entry->d_tag == tag)
                return entry->d_un.d_ptr;
        return 0;
    }

    // The table that a tag points to. glibc relocates the tag's value to an address; other C libraries leave
    // an offset.
    template <typename Element>
    const Element* table(long tag) const {
        const ElfW(Addr) place = value(tag);
        return reinterpret_cast<const Element*>(place < base_ ? base_ + place : place);
    }

    template <typename Relocation>
    void add_from(long tag, std::size_t first, std::size_t bytes, std::vector<Import>& imports) const {
        const auto* const relocations = table<Relocation>(tag);
        const auto* const symbols = table<ElfW(Sym)>(DT_SYMTAB);
        const auto* const names = table<char>(DT_STRTAB);
        constexpr int type_bits = sizeof(void*) == 8 ? 32 : 8;
        for (std::size_t i = first; i < bytes / sizeof(Relocation); ++i) {
            const ElfW(Sym)& symbol = symbols[relocations[i].r_info >> type_bits];
            if (symbol.st_shndx != SHN_UNDEF || std::strncmp(names + symbol.st_name, "cl", 2) != 0)
                continue;
            const ElfW(Addr) slot = base_ + relocations[i].r_offset;
            Import& import = imports.emplace_back(
                Import{name_, names + symbol.st_name, nullptr, reinterpret_cast<void*>(slot),
                       slot >= read_only_.first && slot < read_only_.second});
            std::memcpy(&import.address, import.slot, sizeof import.address);
        }
    }

    const char* name_;
    ElfW(Addr) base_;
    const ElfW(Dyn) * entries_ = nullptr;
    std::pair<ElfW(Addr), ElfW(Addr)> read_only_{};
};

} // namespace

std::vector<Import> opencl_imports() {
    std::vector<Import> imports;
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* list) {
            DynamicSection(*object).add_imports(*static_cast<std::vector<Import>*>(list));
            return 0;
        },
        &imports);
    return imports;
}

#else

std::vector<Import> opencl_imports() {
    return {};
}

#endif

void redirect_imports([[maybe_unused]] std::string_view function, [[maybe_unused]] const void* target,
                      [[maybe_unused]] Importers importers) {
#ifdef __ELF__
    static ForkSafeMutex redirecting;
    const auto lock = redirecting.lock();
    for (const Import& import : opencl_imports()) {
        if (import.function != function || import.address == target ||
            (importers == Importers::own_library && object_of(import.slot) != object_of(target)))
            continue;
        void* const page = reinterpret_cast<void*>(page_of(reinterpret_cast<ElfW(Addr)>(import.slot)));
        if (import.is_read_only && mprotect(page, page_size(), PROT_READ | PROT_WRITE) != 0)
            continue;
        __atomic_store_n(static_cast<const void**>(import.slot), target, __ATOMIC_RELEASE);
        if (import.is_read_only)
            mprotect(page, page_size(), PROT_READ);
    }
#endif
}

bool has_symbol_version([[maybe_unused]] const void* function) {
#ifdef __GLIBC__
    Dl_info place{};
    void* symbol = nullptr;
    void* object = nullptr;
    if (dladdr1(function, &place, &symbol, RTLD_DL_SYMENT) == 0 || symbol == nullptr)
        return false;
    dladdr1(function, &place, &object, RTLD_DL_LINKMAP);
    return DynamicSection(*static_cast<const link_map*>(object))
        .has_version(static_cast<const ElfW(Sym)*>(symbol));
#else
    return false;
#endif
}

} // namespace clembed::detail
