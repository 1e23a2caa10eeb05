import QtQuick

Item {
    Rectangle {
        objectName: "tile"
        property int taps: 0
        x: 100
        width: 30
        height: 30
        color: "red"
        TapHandler { onTapped: parent.taps++ }
    }
}
