"""What Vaglio.app tells macOS about itself."""

from vaglio.domain.file_types import FILE_TYPES
from vaglio.domain.i18n import LANGUAGES

BUNDLE_ID = "vaglio.desktop-app"


def entries() -> dict[str, object]:
    types = {f"{BUNDLE_ID}.{kind.name}": kind for kind in FILE_TYPES}
    return {
        "CFBundleLocalizations": list(LANGUAGES),
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": kind.description,
                "CFBundleTypeIconFile": f"{kind.name}.icns",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [name],
            }
            for name, kind in types.items()
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": name,
                "UTTypeDescription": kind.description,
                "UTTypeIconFile": f"{kind.name}.icns",
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [kind.suffix[1:]]},
            }
            for name, kind in types.items()
        ],
    }
