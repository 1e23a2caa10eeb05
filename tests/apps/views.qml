// Views and items that have no accessibility.
import QtQuick
import QtQuick.Controls

ApplicationWindow {
    id: window
    objectName: "main"

    function report(text) { status.text = text }

    width: 500
    height: 400
    visible: true
    title: "Views"
    footer: Label { id: status; text: "ready"; Accessible.description: "status" }

    Row {
        ListView {
            id: songs
            objectName: "songs"
            width: 120
            height: 300
            clip: true
            reuseItems: true
            model: 500
            delegate: Rectangle {
                required property int index
                width: 120
                height: 20
                Text { text: "Song " + parent.index }
                MouseArea { anchors.fill: parent; onClicked: songs.currentIndex = parent.index }
            }
        }
        TreeView {
            width: 150
            height: 300
            model: food
            delegate: TreeViewDelegate {}
        }
        Column {
            SwipeView {
                id: pages
                width: 100
                height: 40
                clip: true
                Button { width: 100; text: "Next"; onClicked: pages.currentIndex = 1 }
                Button { text: "Done"; onClicked: report("done") }
            }
            Rectangle {
                id: badge
                objectName: "badge"
                property var tags: ["new", "free"]
                property var owner: ({ name: "Ada" })
                width: 33
                height: 21
                color: "#ff8000"
                border.width: 2
                TapHandler { onTapped: grow.start() }
                SequentialAnimation {
                    id: grow
                    NumberAnimation { target: badge; property: "z"; to: 1; duration: 700 }
                    PropertyAction { target: badge; property: "color"; value: "blue" }
                }
            }
            Item {
                width: 100
                height: 40
                Button { text: "Shielded" }
                MouseArea { objectName: "shield"; anchors.fill: parent }
            }
            StackView {
                id: stack
                width: 100
                height: 40
                pushEnter: Transition { PauseAnimation { duration: 400 } }
                pushExit: null
                initialItem: Button { text: "Push"; onClicked: stack.push(pushed) }
                Component { id: pushed; Button { text: "Pushed"; onClicked: report("pushed") } }
            }
            Text { text: "Faded"; opacity: 0 }
        }
    }
}
